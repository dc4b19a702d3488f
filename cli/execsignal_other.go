//go:build !unix

package cli

import "os"

func forwardedSignals() []os.Signal { return []os.Signal{os.Interrupt} }

// sentByTerminal reports true, since a console's Ctrl-C reaches all of its processes.
func sentByTerminal(os.Signal) bool { return true }
