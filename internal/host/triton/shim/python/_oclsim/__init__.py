"""Leads Triton's launches to oclsim. It tells the runtime library what Python does, and decides nothing about findings."""
