import numpy as np
import pytest

from xlpsych.core.arrays import invert_symmetric, total


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (40, 2000), (255, 200), (70_001, 3)])
@pytest.mark.parametrize("largest", [1, 3, 50])
@pytest.mark.parametrize("over", [0, 1])
def test_totals_of_bytes_do_not_overflow(shape, largest, over):
    table = np.random.default_rng(1).integers(largest + 1, size=shape, dtype=np.uint8)
    table[:, :1] = largest
    for laid_out in (table, np.asfortranarray(table)):
        assert total(laid_out, over, largest).tolist() == table.sum(axis=over).tolist()


@pytest.mark.parametrize("rows", [1, 128, 129, 601])
def test_the_inverse_of_a_badly_scaled_and_nearly_singular_matrix(rows):
    rng = np.random.default_rng(rows)
    turned, scale = np.linalg.qr(rng.normal(size=(rows, rows)))[0], rng.lognormal(0, 4, (rows, 1))
    values = np.append(np.geomspace(1e-6, 1, 9), np.ones(rows))[:rows]
    found = invert_symmetric(turned * values @ turned.T * scale * scale.T) * scale * scale.T
    expected = turned / values @ turned.T
    np.testing.assert_allclose(found, expected, atol=1e-7 * expected.max())
