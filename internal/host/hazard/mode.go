package hazard

import "github.com/oclsim/oclsim/plugins"

// Mode is how bytes are accessed.
type Mode uint8

// The modes. Atomic combines with Read or Write, and Flag with Atomic.
const (
	Read   Mode = 0
	Write  Mode = 1 << 0
	Atomic Mode = 1 << 1
	Flag   Mode = 1 << 2 // the access may be how one task waits for another

	modeCount = 8
)

// ModeOf returns the mode of a kernel's access.
func ModeOf(a *plugins.Access) Mode {
	mode := Read
	if a.Write {
		mode = Write
	}
	if a.Atomic {
		mode |= Atomic
	}
	return mode
}

// Writes reports whether the mode changes bytes.
func (m Mode) Writes() bool { return m&Write != 0 }

// Polls reports whether the mode is that of reading a flag.
func (m Mode) Polls() bool { return m == Atomic|Flag|Read }

// Conflicts reports whether accesses in the two modes race unless they are ordered.
func (m Mode) Conflicts(other Mode) bool {
	bothAtomic := m&other&Atomic != 0
	return (m.Writes() || other.Writes()) && !bothAtomic && !m.Polls() && !other.Polls()
}

// Noun returns "read" or "write".
func (m Mode) Noun() string { return m.choose("read", "write") }

// Verb returns "reads" or "writes".
func (m Mode) Verb() string { return m.choose("reads", "writes") }

// Participle returns "read" or "written".
func (m Mode) Participle() string { return m.choose("read", "written") }

func (m Mode) choose(reading, writing string) string {
	if m.Writes() {
		return writing
	}
	return reading
}
