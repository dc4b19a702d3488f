// Package memcheck reports accesses that are out of bounds, misaligned, through an invalid pointer
// or against an object's access mode. The engine refuses those whether or not this is listening.
package memcheck

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Plugin is the check.
type Plugin struct{}

// Name returns "memory".
func (Plugin) Name() string { return "memory" }

// Attach subscribes to faults.
func (Plugin) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Fault: func(f *plugins.Fault) { report(l, f) }})
}

func kindOf(fault plugins.FaultKind) plugins.Kind {
	switch fault {
	case plugins.FaultBounds, plugins.FaultSubscript:
		return plugins.OutOfBounds
	case plugins.FaultMisaligned:
		return plugins.Misaligned
	case plugins.FaultReadOnly, plugins.FaultWriteOnly:
		return plugins.AccessMode
	}
	return plugins.InvalidPointer
}

func report(l *plugins.Launch, f *plugins.Fault) {
	first := f.Offsets[f.Lanes.First()]
	s := plugins.Sighting{Kind: kindOf(f.Kind), Event: &f.Event, Low: first, High: first, Size: f.Size}
	if !f.Object.Null && f.Kind != plugins.FaultCall && f.Kind != plugins.FaultSubscript && f.Size > 0 {
		s.Object = f.Object
		for lane := range f.Lanes.All() {
			s.Low, s.High = min(s.Low, f.Offsets[lane]), max(s.High, f.Offsets[lane])
		}
	}
	l.Report(s, func() (plugins.Finding, func(plugins.Summary) string) {
		a := access{l, *f, first}
		label := "read"
		if f.Kind == plugins.FaultCall {
			label = "called"
		} else if f.Write {
			label = "written"
		}
		finding := plugins.Finding{Message: a.message(), Locations: l.Trace(&f.Event, label)}
		if f.Object.ID != 0 {
			finding.Object = l.Describe(f.Object)
			finding.Locations = append(finding.Locations, f.Object.Declaration()...)
		}
		return finding, a.hint
	})
}

// access is the first lane's part of a fault.
type access struct {
	launch *plugins.Launch
	plugins.Fault
	offset int64
}

func (a access) verb() string {
	if a.Write {
		return "write"
	}
	return "read"
}

// what names the access: "read of in[1000]".
func (a access) what() string {
	preposition := " of "
	if a.Write {
		preposition = " to "
	}
	return a.verb() + preposition + a.Object.Element(a.offset, max(a.Size, 1))
}

func (a access) message() string {
	o := a.Object
	switch a.Kind {
	case plugins.FaultBounds:
		if o.IsImage() {
			return fmt.Sprintf("out-of-bounds %s: the image has %s texels", a.what(), extent(o.Buffer.Image))
		}
		return fmt.Sprintf("out-of-bounds %s: %s has %s", a.what(), o.Name, length(o))
	case plugins.FaultSubscript:
		return fmt.Sprintf("out-of-bounds %s in %s: subscript %d of an array that has %s, which lands on %s",
			a.verb(), o.Name, a.Index, usertext.Count(a.Bound, "element"), o.Element(a.offset, a.Size))
	case plugins.FaultNull:
		return a.nullMessage()
	case plugins.FaultSpace:
		return fmt.Sprintf("%s, which is in %s memory, by an instruction for %s memory",
			a.what(), a.launch.SpaceName(o.Space), a.launch.SpaceName(a.Site.Space))
	case plugins.FaultReleased:
		return a.what() + ", which has been released"
	case plugins.FaultDead:
		return fmt.Sprintf("%s after the life of %s has ended", a.what(), o.Name)
	case plugins.FaultMisaligned:
		return a.misalignedMessage()
	case plugins.FaultReadOnly:
		if o.Space == memory.Constant {
			return a.what() + ", which is in constant memory"
		}
		return a.what() + ", which is read-only"
	case plugins.FaultWriteOnly:
		return "read of " + o.Element(a.offset, a.Size) + ", which is write-only"
	}
	if o.Null {
		return "call through a null or invalid pointer"
	}
	return fmt.Sprintf("call through a pointer to %s, which is not a function of that type", o.Name)
}

// startsBadly reports whether it is the object's own place that lacks the alignment of the access.
func (a access) startsBadly() bool { return !a.Object.Aligned(0, a.Align) }

func (a access) misalignedMessage() string {
	o := a.Object
	switch {
	case !a.startsBadly():
		return fmt.Sprintf("misaligned %s: byte offset %d is not a multiple of %d", a.what(), a.offset, a.Align)
	case o.Floating || o.Space != memory.Local:
		return fmt.Sprintf("misaligned %s: it needs an alignment of %d, and %s has only %d", a.what(), a.Align, o.Name, o.Align)
	}
	return fmt.Sprintf("misaligned %s: it needs an alignment of %d, and %s starts at byte %d of %s memory",
		a.what(), a.Align, o.Name, o.Start, a.launch.SpaceName(o.Space))
}

func (a access) declarationHint() string {
	attribute := fmt.Sprintf("__attribute__((aligned(%d)))", a.Align)
	if a.launch.SpeaksCUDA() {
		attribute = fmt.Sprintf("__align__(%d)", a.Align)
	}
	hint := fmt.Sprintf("declare %s with %s", a.Object.Name, attribute)
	if a.offset%a.Align != 0 {
		hint += fmt.Sprintf(", and access it at multiples of %d bytes", a.Align)
	}
	return hint
}

// nearNull is how far an offset from a null pointer may be, and not be taken for an address.
const nearNull = 1 << 24

func (a access) nullMessage() string {
	switch {
	case a.offset <= -nearNull || a.offset >= nearNull:
		return fmt.Sprintf("%s at address %#x, which is in no object", a.verb(), uint64(a.offset))
	case a.Object.Param != nil:
		return fmt.Sprintf("%s through a null pointer: the argument %s is null", a.what(), a.Object.Name)
	case a.offset == 0:
		return a.verb() + " through a null pointer"
	}
	return fmt.Sprintf("%s through a null pointer, at byte offset %d", a.verb(), a.offset)
}

func extent(image *memory.Image) string {
	text := fmt.Sprint(image.Width)
	if image.Kind.Dimensions() >= 2 {
		text += fmt.Sprint("x", image.Height)
	}
	if planes := image.Depth * image.Layers; planes > 1 {
		text += fmt.Sprint("x", planes)
	}
	return text
}

func length(o *plugins.Object) string {
	if o.Shape != nil {
		return o.Shape.String()
	}
	if size := o.Size - o.Origin; o.Indexed() && size%o.ElementSize() == 0 {
		return usertext.Count(size/o.ElementSize(), "element")
	}
	return usertext.Count(o.Size-o.Origin, "byte")
}

func (a access) hint(s plugins.Summary) string {
	o := a.Object
	switch {
	case a.Kind == plugins.FaultDead:
		return "a pointer to it was kept past the end of its function or block"
	case a.Kind == plugins.FaultNull && o.Param != nil && a.offset >= nearNull:
		return fmt.Sprintf("the argument %s does not point into device memory; it may be a pointer to the host's", o.Name)
	case a.Kind == plugins.FaultMisaligned && a.startsBadly():
		return a.declarationHint()
	case a.Kind == plugins.FaultMisaligned && !a.launch.SpeaksCUDA():
		return "vloadn and vstoren need only the alignment of one element"
	case a.Kind != plugins.FaultBounds || !o.Indexed() || o.IsImage():
		return ""
	case a.launch.SpeaksTriton():
		return fmt.Sprintf("look at the mask of the %s, and at the strides in its offsets", a.verb())
	}
	element := o.ElementSize()
	needed, has := (s.High+a.Size-o.Origin+element-1)/element, (o.Size-o.Origin)/element
	switch {
	case s.Low < 0 && s.Low > -o.Size-1024*element:
		return fmt.Sprintf("the index goes as low as %d; guard the %s", (s.Low-o.Origin-element+1)/element, a.verb())
	case s.Low < 0 || needed > 64*has+1024:
		return "the index is far outside the object; look at how it is computed"
	case o.Dynamic && o.Size == 0:
		return fmt.Sprintf("the launch gives no dynamic shared memory: %s needs %d bytes (--shared-mem, or the third value in <<< >>>)",
			o.Name, needed*element)
	case o.Space == memory.Local && o.Elements && needed == o.Size:
		return fmt.Sprintf("the size of %s is given in bytes, not elements: it needs %d", o.Name, needed*element)
	}
	return fmt.Sprintf("guard the %s, or give %s %s", a.verb(), o.Name, usertext.Count(needed, "element"))
}
