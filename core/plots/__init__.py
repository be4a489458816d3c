"""Pictures. `specs` describes them as plain data; the other modules import matplotlib."""
