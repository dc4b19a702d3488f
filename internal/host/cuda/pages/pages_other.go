//go:build !linux

package pages

import (
	"errors"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

var errNeedsLinux = errors.New("pinned and managed memory need Linux")

func mapTwice(uint64) (Block, error) { return Block{}, errNeedsLinux }

// Replace puts a block in the place of a variable of the host's.
func Replace(cu.Address, uint64) (Block, error) { return Block{}, errNeedsLinux }

// Free gives the memory back.
func (Block) Free() {}
