package ir

import "errors"

// Link joins modules into one.
func Link(modules ...*Module) (*Module, error) {
	if len(modules) != 1 {
		return nil, errors.New("linking several modules is not supported yet")
	}
	return modules[0], nil
}
