"""The deep rules: small floors, terrain that acts, monsters that show their intent, and light."""
