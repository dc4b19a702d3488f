package program

import "fmt"

// Place is a position in a source file or, without debug information, in the IR text.
type Place struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column,omitempty"`
	Function string `json:"function,omitempty"`
	// Instruction is the IR instruction, for a module that was built in memory and has no text.
	Instruction string `json:"instruction,omitempty"`
}

// String returns "file:line:col", or the function and instruction of a place with no file.
func (p Place) String() string {
	switch {
	case p.File == "" && p.Instruction != "":
		return p.Function + ": " + p.Instruction
	case p.File == "":
		return p.Function
	case p.Line <= 0:
		return p.File
	case p.Column <= 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// WholeLine returns the place without its column.
func (p Place) WholeLine() Place {
	p.Column = 0
	return p
}
