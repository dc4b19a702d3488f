// Command oclsim runs GPU kernels on the CPU, and finds their races, invalid accesses and
// uninitialised values.
package main

import "github.com/oclsim/oclsim/cli"

func main() { cli.Main() }
