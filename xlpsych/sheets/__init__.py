"""Workbooks: the writer, and the reports and step workbooks that are made with it."""
