"""Running a micromouse program that speaks the protocol of the mms simulator."""
