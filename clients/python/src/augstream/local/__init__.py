"""The engine that a loader with no topic starts on its own machine."""
