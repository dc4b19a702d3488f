// Package gridsync names the functions by which Go code knows a grid's barrier. That is no operation
// of the engine's, but plain code in the header oclsim/groups.h, which gives them these reserved
// symbols and keeps them from being inlined.
package gridsync

const (
	// Wait is the loop in which a block waits for the others. Its only atomic operation is a load.
	Wait = "__oclsim_grid_wait"
	// IsValid is in a program only if that asks whether its launch is cooperative.
	IsValid = "__oclsim_grid_is_valid"
)
