package report

import "github.com/oclsim/oclsim/plugins"

var kindDescriptions = [...]struct {
	kind plugins.Kind
	text string
}{
	{plugins.OutOfBounds, "An access outside the object or array that its pointer came from."},
	{plugins.InvalidPointer, "An access through a null or released pointer, or to a variable whose life has ended."},
	{plugins.Misaligned, "An access below the alignment that it declares."},
	{plugins.AccessMode, "A write to read-only memory, or a read of write-only memory."},
	{plugins.DataRace, "Two work-items touch the same byte, one writes, and nothing orders them."},
	{plugins.Divergence, "A barrier or collective that its group does not reach alike."},
	{plugins.AsyncCopy, "An asynchronous copy that is never waited for, or a wait on an invalid event."},
	{plugins.Uninitialized, "An uninitialised value decides a branch, forms an address, is printed or is stored to global memory."},
	{plugins.DivisionByZero, "An integer division by zero."},
	{plugins.Trap, "A failed assertion, a trap, or unreachable code that was reached."},
	{plugins.Hang, "No work-item can make progress."},
	{plugins.APIError, "A call of the OpenCL API failed, or one of HPVM is misused."},
	{plugins.MappedMemory, "A command uses bytes that the host has mapped, and one of the two may write them."},
	{plugins.UnorderedCommands, "Two commands touch the same byte, one writes, and nothing orders them."},
	{plugins.MalformedGraph, "A dataflow graph has a cycle, or ports or grids that do not fit."},
	{plugins.NodeAttributes, "A leaf's attributes do not list its pointer parameters."},
	{plugins.MemoryTracking, "A buffer is used without being tracked, or by the host before it is requested."},
}

func builtinKinds() []string {
	var names []string
	for _, d := range kindDescriptions {
		names = append(names, string(d.kind))
	}
	return names
}

func describeKind(kind plugins.Kind) string {
	for _, d := range kindDescriptions {
		if d.kind == kind {
			return d.text
		}
	}
	return string(kind)
}
