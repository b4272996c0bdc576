"""The offline tour: scripted agents on the bundled recovery suite."""
