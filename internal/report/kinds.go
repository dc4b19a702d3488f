package report

import (
	"fmt"

	"github.com/oclsim/oclsim/plugins"
)

// A rule explains a kind of finding to someone who has not run oclsim themselves.
type rule struct {
	kind                     plugins.Kind
	title, description, help string
}

var rules = [...]rule{
	{plugins.OutOfBounds, "Out-of-bounds access",
		"An access outside the object or array that its pointer came from.",
		"Guard the access, correct its index, or make the object larger."},
	{plugins.InvalidPointer, "Invalid pointer",
		"An access through a null or released pointer, or to a variable whose life has ended.",
		"Pass a valid buffer, and keep it alive for as long as the pointer is used."},
	{plugins.Misaligned, "Misaligned access",
		"An access below the alignment that it declares, where a GPU would lay out its object.",
		"Align the object and the offset, or access it through a narrower type."},
	{plugins.AccessMode, "Access against an object's mode",
		"A write to read-only memory, or a read of write-only memory.",
		"Create the object with a mode that allows the access, or remove the access."},
	{plugins.Restrict, "Broken restrict promise",
		"Bytes are written and then reached through another pointer, one of them restrict, or read through the read-only cache.",
		"Pass memory that does not overlap, drop restrict, or use a plain load."},
	{plugins.DataRace, "Data race",
		"Two work-items or threads touch the same byte, one writes, and nothing orders them.",
		"Order the two accesses with a barrier that covers their memory, make them atomic, or let them touch different elements."},
	{plugins.Divergence, "Divergent barrier",
		"A barrier or collective that its group does not reach alike.",
		"Move it out of the branch or loop, so that all who take part reach it equally often."},
	{plugins.AsyncCopy, "Misused asynchronous copy",
		"An asynchronous copy that is never waited for, or a wait on an invalid event.",
		"Wait for each copy's event before the kernel ends."},
	{plugins.Uninitialized, "Use of an uninitialised value",
		"An uninitialised value decides a branch, forms an address, is printed, or is stored by a kernel and reaches the host.",
		"Write the variable or buffer at the value's origin before it is read."},
	{plugins.DivisionByZero, "Division by zero",
		"An integer division by zero.",
		"Test the divisor first."},
	{plugins.Overflow, "Integer overflow",
		"A signed operation overflows, or an index wraps before it is widened, and the result is used.",
		"Compute in a wider type, or bound the operands first."},
	{plugins.Shift, "Shift past the width",
		"A shift's count is negative or not below the width, and the result is used.",
		"Keep the count below the width, or treat the other counts apart."},
	{plugins.Conversion, "Conversion out of range",
		"A float is cast to an integer that cannot hold it, and the result is used.",
		"Clamp the value before the cast, or use a saturating conversion."},
	{plugins.NaN, "NaN or infinity",
		"An operation makes a NaN or an infinity of other values, and it reaches a result.",
		"Guard the operation against the operands that the finding gives."},
	{plugins.OrderDependent, "Result that depends on the schedule",
		"Two legal orders of one launch give different results.",
		"Combine in a fixed order, or with an operation whose order does not matter."},
	{plugins.Trap, "Trap",
		"A failed assertion, a trap, or unreachable code that was reached.",
		"Run the launch under oclsim debug, which stops there, to see which assumption failed."},
	{plugins.Hang, "Hang",
		"No work-item or thread can make progress.",
		"Check the loop's condition, and that what it waits for is done by a work-item or thread that can run."},
	{plugins.APIError, "Failed or misused call",
		"A call of OpenCL failed, one of CUDA or HIP failed and its error was never read, or one of HPVM is misused.",
		"Correct the argument that the message names."},
	{plugins.MappedMemory, "Use of mapped memory",
		"A command uses bytes that the host has mapped, and one of the two may write them.",
		"Unmap the memory before the command."},
	{plugins.UnorderedCommands, "Unordered commands",
		"Two commands touch the same byte, one writes, and nothing orders them.",
		"Make the later command wait for the earlier one's event, or put both in one in-order queue."},
	{plugins.InvalidLaunch, "Invalid launch",
		"A launch that the modelled GPU refuses, for the size of its grid, its blocks or its shared memory.",
		"Keep the launch within the limit that the message names, and check its error."},
	{plugins.Leak, "Leak",
		"An allocation that is still there when the program ends.",
		"Free it."},
	{plugins.MalformedGraph, "Malformed dataflow graph",
		"A dataflow graph has a cycle, or ports or grids that do not fit.",
		"Correct the edge or binding that the message names. oclsim inspect draws the graph."},
	{plugins.NodeAttributes, "Wrong node attributes",
		"A leaf's attributes do not list its pointer parameters.",
		"List each pointer that the leaf reads or writes among its attributes."},
	{plugins.MemoryTracking, "Untracked memory",
		"A buffer is used without being tracked, or by the host before it is requested.",
		"Track the buffer before the launch, and request it before the host uses it."},
	{plugins.Mismatch, "Unexpected result",
		"A buffer does not hold its expected values.",
		"Correct the kernel or the expected values. Where only rounding differs, give a tolerance."},
}

func builtinKinds() []string {
	var names []string
	for _, r := range rules {
		names = append(names, string(r.kind))
	}
	return names
}

func ruleFor(kind plugins.Kind) rule {
	for _, r := range rules {
		if r.kind == kind {
			return r
		}
	}
	return rule{kind, string(kind), fmt.Sprintf("A plugin's finding of kind %s.", kind), "See the finding's message."}
}
