//go:build !unix

package cli

import "os"

func forwardedSignals() []os.Signal { return []os.Signal{os.Interrupt} }

func asksToStop(os.Signal) bool { return true }

// sentByTerminal reports true, since a console's Ctrl-C reaches all of its processes.
func sentByTerminal(os.Signal) bool { return true }
