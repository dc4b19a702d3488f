//go:build !linux

package cli

import (
	"os/exec"
	"syscall"
)

// A family is a command and its descendants. The driver runs only on Linux, so here none is known.
type family struct{ variable string }

func (family) signal(syscall.Signal) (members int) { return 0 }

func (family) guard(*exec.Cmd, string) (dismiss func()) { return func() {} }
