package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Words are the parts of findings that differ from one host API to another.
type Words struct {
	Queue string // the noun: "queue", "stream"
	// Issuer, if set, is named as the doer of every command, for an API whose users see no queue.
	Issuer        string
	OrderHint     string // how to order two commands
	SameQueueHint string // likewise, where they are in one queue
	WaitHint      string // how the host waits for a command
	UnmapHint     string // how to keep a command off mapped memory
}

// An actor is a command, as a finding names it.
type actor struct {
	words           *Words
	call            string
	origin          queue.Origin // may be nil
	queueNoun       string
	queue, position int
	frees           bool         // it is no command, but the host's own call that frees memory
	kernel          kernelAccess // zero for any other command
}

type kernelAccess struct {
	*program.Kernel
	object *plugins.Object
	site   *plugins.Site
	// outlivedBy holds the commands that were still running when it ended, if it has flags.
	outlivedBy []*hazard.Task
}

func actorOf(e *queue.Event, words *Words) *actor {
	noun := cmp.Or(e.Queue.Noun, words.Queue)
	return &actor{words: words, call: e.Name, origin: e.Origin, queueNoun: noun, queue: e.Queue.Number, position: e.Position}
}

func (a *actor) isKernel() bool { return a.kernel.Kernel != nil }

func (a *actor) isSameCommand(other *actor) bool {
	return a.words == other.words && a.queueNoun == other.queueNoun && a.queue == other.queue && a.position == other.position
}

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
	if a.words.Issuer != "" {
		return a.words.Issuer
	}
	return fmt.Sprintf("command %d of %s %d", a.position, a.queueNoun, a.queue)
}

// Where implements hazard.Actor.
func (a *actor) Where() (place program.Place, source string) {
	if k := a.kernel; a.isKernel() {
		place = hazard.PlaceOf(k.site, k.Program, k.Place)
		return place, k.Program.SourceLine(place)
	}
	if lines := a.hostLines(); lines != nil {
		return lines[0].Place, lines[0].Source
	}
	return program.Place{Function: a.call}, ""
}

func (a *actor) hostLines() []plugins.Location {
	if a.origin == nil {
		return nil
	}
	return a.origin.Locations()
}

// notes returns the host's lines that Where leaves out: a kernel's launch, and callers.
func (a *actor) notes() []plugins.Location {
	lines := a.hostLines()
	switch {
	case lines == nil:
		return nil
	case a.isKernel():
		return LaunchNotes(lines, a.kernel.Kernel)
	}
	return HostNotes(lines, "")[1:]
}

// LaunchNotes is HostNotes for a kernel's launch. A library's kernel may have a name of many lines.
func LaunchNotes(lines []plugins.Location, k *program.Kernel) []plugins.Location {
	name, _, _ := strings.Cut(k.Name, "<")
	return HostNotes(lines, "kernel "+name[strings.LastIndexByte(name, ':')+1:]+" is launched here")
}

// HostNotes makes notes of the lines of a queue.Origin, the first with a message.
func HostNotes(lines []plugins.Location, message string) []plugins.Location {
	for i := range lines {
		lines[i].Role = plugins.HostCall
		lines[i].Message = message
		message = "in " + cmp.Or(lines[i].Function, "a function") + ", which is called here"
	}
	return lines
}

// LeadWithHost puts first the host's line that launched a kernel, if the finding has no place of the
// user's in that kernel, as in one of Thrust's. The library's backtraces are then left out.
func LeadWithHost(locations []plugins.Location) []plugins.Location {
	launch := slices.IndexFunc(locations, func(l plugins.Location) bool { return l.Role == plugins.HostCall })
	if launch < 0 || locations[launch].Line == 0 || !program.IsLibrary(locations[0].File) {
		return locations
	}
	lead, inKernel := locations[launch], locations[0]
	lead.Role = plugins.Primary
	lead.Message = ""
	lead.Label = "this launches the kernel"
	inKernel.Role = plugins.Related
	inKernel.Message = "the library's line"

	isCaller := func(l plugins.Location) bool { return l.Role == plugins.Caller || l.Role == plugins.OtherCaller }
	rest := slices.DeleteFunc(slices.Concat(locations[1:launch], locations[launch+1:]), isCaller)
	at := 0
	if len(rest) > 0 && rest[0].Role == plugins.Other { // which must stay second
		at = 1
	}
	return append([]plugins.Location{lead}, slices.Insert(rest, at, inKernel)...)
}

func (w *Words) unordered(a *allocation, race hazard.Race[*actor]) plugins.Finding {
	later, earlier := race.Later, race.Earlier
	f := a.finding(plugins.UnorderedCommands, race.Bytes, later.By, earlier.By)
	f.Message = fmt.Sprintf("%v %s bytes that %v %s, and nothing orders the two",
		later.By, later.Mode.Verb(), earlier.By, earlier.Mode.Verb())
	f.Locations = race.Locations("the command that happened to run first")
	f.Locations = slices.Concat(f.Locations, later.By.notes(), earlier.By.notes())
	f.AtLeast = race.AtLeast
	f.Hint = w.OrderHint
	if later.By.queue == earlier.By.queue && later.By.queueNoun == earlier.By.queueNoun {
		f.Hint = cmp.Or(w.SameQueueHint, fmt.Sprintf("the %s is out-of-order: %s", w.Queue, f.Hint))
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
