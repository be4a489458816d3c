"""The pictures and figures on the pages. Each number comes from `core`."""
