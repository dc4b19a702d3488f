package code

import "github.com/oclsim/oclsim/plugins"

// Detail is what an instruction needs beyond three registers. Each Op names its own type.
type Detail interface {
	// Common returns what every detail has.
	Common() *Effect
	// Operands visits the operands that the detail names, in the order in which the instruction is
	// built from them. It visits none if the instruction's own A, B and C hold them all.
	Operands(OperandVisitor)
}

// An OperandVisitor is shown an operand, and may set it.
type OperandVisitor func(name string, reg *Reg)

func (visit OperandVisitor) each(name string, regs []Reg) {
	for i := range regs {
		visit(name, &regs[i])
	}
}

// Effect is the part of a Detail that all have, and the whole of it for an Op that names no other.
type Effect struct {
	Site    *plugins.Site
	Results []Reg // NoReg for one that nothing uses
}

// Common implements Detail.
func (e *Effect) Common() *Effect { return e }

// Operands implements Detail.
func (*Effect) Operands(OperandVisitor) {}

// CallDetail describes a Call.
type CallDetail struct {
	Effect
	Callee *Function // nil for a call through Pointer
	// Pointer is the object of a function pointer.
	Pointer Reg
	Args    []Reg
}

// Operands implements Detail.
func (d *CallDetail) Operands(visit OperandVisitor) {
	visit("pointer", &d.Pointer)
	visit.each("arg", d.Args)
}

// ReturnDetail describes a Return.
type ReturnDetail struct {
	Effect
	Values []Reg
}

// Operands implements Detail.
func (d *ReturnDetail) Operands(visit OperandVisitor) { visit.each("value", d.Values) }

// TrapDetail describes a Trap.
type TrapDetail struct {
	Effect
	Message string // empty where the work-items end with no finding
}

// StepDetail describes a Step.
type StepDetail struct {
	Effect
	Activation *Activation
}
