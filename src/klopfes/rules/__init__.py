"""What is legal and who is paid. Standard library only; no I/O, clock or global RNG."""
