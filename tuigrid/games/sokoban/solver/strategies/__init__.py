"""The settings of the feature-space searches, and their order."""
