//go:build unix && !purego

package jit

import (
	"runtime"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// CompilesLoops and CompilesRuns say what this processor can do.
var (
	CompilesLoops = lanes.HasAVX2
	CompilesRuns  = lanes.HasAVX512
)

//go:noescape
func call(entry uintptr, registers, slots unsafe.Pointer, first, second int) (firstResult, secondResult int)

var texts atomic.Uint32

// install returns nil if the system does not let a program make code.
func install(code []byte) *text {
	// Code that always began a page would compete for the same sets of the instruction cache.
	const line, lines, step = 64, 48, 7
	skip := int(texts.Add(step)%lines) * line
	pages, err := unix.Mmap(-1, 0, skip+len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	copy(pages[skip:], code)
	if unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC) != nil {
		unmap(pages)
		return nil
	}
	t := &text{start: uintptr(unsafe.Pointer(&pages[skip]))}
	runtime.AddCleanup(t, unmap, pages)
	return t
}

func unmap(pages []byte) {
	_ = unix.Munmap(pages) // fails only for a mapping that is not ours
}
