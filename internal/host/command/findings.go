package command

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Words are the parts of findings that differ from one host API to another.
type Words struct {
	Queue     string // the noun: "queue", "stream"
	OrderHint string // how to order two commands
	WaitHint  string // how the host waits for a command
	UnmapHint string // how to keep a command off mapped memory
}

// An actor is a command, as a finding names it.
type actor struct {
	words           *Words
	call            string
	queue, position int
	frees           bool         // it is no command, but the host's own call that frees memory
	kernel          kernelAccess // zero for any other command
}

type kernelAccess struct {
	*program.Kernel
	object *plugins.Object
	site   *plugins.Site
}

func actorOf(e *queue.Event, words *Words) *actor {
	return &actor{words: words, call: e.Name, queue: e.Queue.Number, position: e.Position}
}

func (a *actor) isKernel() bool { return a.kernel.Kernel != nil }

// programsOf returns the programs of those actors that are kernels.
func programsOf(actors ...*actor) (programs []*program.Program) {
	for _, a := range actors {
		if a.isKernel() {
			programs = append(programs, a.kernel.Program)
		}
	}
	return programs
}

func (a *actor) String() string {
	if a.isKernel() {
		return "kernel " + a.kernel.Name
	}
	return a.call
}

// Who implements hazard.Actor.
func (a *actor) Who() string {
	if a.frees {
		return "the host"
	}
	return fmt.Sprintf("command %d of %s %d", a.position, a.words.Queue, a.queue)
}

// Where implements hazard.Actor.
func (a *actor) Where() (place program.Place, source string) {
	if !a.isKernel() {
		return program.Place{Function: a.call}, ""
	}
	k := a.kernel
	place = hazard.PlaceOf(k.site, k.Program, k.Place)
	return place, k.Program.SourceLine(place)
}

func (w *Words) unordered(a *allocation, race hazard.Race[*actor]) plugins.Finding {
	later, earlier := race.Later, race.Earlier
	f := a.finding(plugins.UnorderedCommands, race.Bytes, later.By, earlier.By)
	f.Message = fmt.Sprintf("%v %s bytes that %v %s, and nothing orders the two",
		later.By, later.Mode.Verb(), earlier.By, earlier.Mode.Verb())
	f.Locations = race.Locations("the command that happened to run first")
	f.Hint = w.OrderHint
	if later.By.queue == earlier.By.queue {
		f.Hint = fmt.Sprintf("the %s is out-of-order: %s", w.Queue, f.Hint)
	}
	if later.By.frees {
		f.Message = fmt.Sprintf("%v frees bytes that %v %s, before the host has waited for that", later.By, earlier.By, earlier.Mode.Verb())
		f.Locations[0].Label = "freed by the host"
		f.Hint = w.WaitHint
	}
	return f
}

func (w *Words) unorderedOnHost(race hazard.Race[*actor]) plugins.Finding {
	later, earlier := race.Later, race.Earlier
	return plugins.Finding{
		Kind: plugins.UnorderedCommands,
		Message: fmt.Sprintf("%v %s bytes of the host's memory that %v %s, and nothing orders the two",
			later.By, later.Mode.Verb(), earlier.By, earlier.Mode.Verb()),
		Locations: race.Locations("the command that happened to run first"),
		Hint:      w.OrderHint,
	}
}

func (w *Words) whileMapped(a *allocation, access hazard.Access[*actor], m *Mapping, shared hazard.Set) plugins.Finding {
	purpose := "reading"
	if m.Write {
		purpose = "writing"
	}
	mapped := hazard.Locate(m.by, plugins.Other, "mapped")
	mapped.Message = "the mapping, which is still in force"

	f := a.finding(plugins.MappedMemory, shared, access.By, m.by)
	f.Message = fmt.Sprintf("%v %s memory that the host has mapped for %s", access.By, access.Mode.Verb(), purpose)
	f.Locations = []plugins.Location{hazard.Locate(access.By, plugins.Primary, access.Mode.Participle()), mapped}
	f.Hint = w.UnmapHint
	return f
}

func (a *allocation) afterStoreInVain(access hazard.Access[*actor], m *Mapping, shared hazard.Set) plugins.Finding {
	mapped := hazard.Locate(m.by, plugins.Other, "mapped")
	mapped.Message = "the mapping"

	f := a.finding(plugins.MappedMemory, shared, access.By, m.by)
	f.Message = fmt.Sprintf("%v reads memory that the host changed while it had it mapped only for reading", access.By)
	f.Locations = []plugins.Location{hazard.Locate(access.By, plugins.Primary, "read"), mapped}
	f.Hint = "map it for writing too, or a device with its own memory never gets the change"
	return f
}

// finding starts a finding about some bytes that two commands share. If either is a kernel, it
// also gives that kernel's name for them, preferring the later one's.
func (a *allocation) finding(kind plugins.Kind, shared hazard.Set, later, earlier *actor) plugins.Finding {
	f := plugins.Finding{Kind: kind}
	user := later
	if !user.isKernel() {
		user = earlier
	}
	var name string
	if user.isKernel() {
		f.Kernel = user.kernel.Name
		name = fmt.Sprintf("%s in %v", user.kernel.object.Name, user)
	}
	switch {
	case a.name == nil:
	case name == "":
		name = a.name.String()
	default:
		name = fmt.Sprintf("%v, which is %s", a.name, name)
	}
	first, last := shared.Hull().Start, shared.Hull().End-1
	f.Object = fmt.Sprintf("%d bytes from %d to %d of %s", shared.Size(), first, last, name)
	return f
}
