// Package parse reads LLVM IR text.
package parse

import (
	"errors"

	"github.com/oclsim/oclsim/internal/ir"
)

// Module parses and verifies the text of a module. The name is its file's, for messages.
func Module(name, text string) (*ir.Module, error) {
	return nil, errors.New("reading IR is not supported yet")
}
