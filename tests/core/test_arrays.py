import numpy as np
import pytest

from xlpsych.core.arrays import total


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (40, 2000), (255, 200), (70_001, 3)])
@pytest.mark.parametrize("largest", [1, 3, 50])
@pytest.mark.parametrize("over", [0, 1])
def test_totals_of_bytes_do_not_overflow(shape, largest, over):
    table = np.random.default_rng(1).integers(largest + 1, size=shape, dtype=np.uint8)
    table[:, :1] = largest
    for laid_out in (table, np.asfortranarray(table)):
        assert total(laid_out, over, largest).tolist() == table.sum(axis=over).tolist()
