package race_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/irtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/fatal"
	"github.com/oclsim/oclsim/plugins/race"
)

// In a protocol each work-item has a script of its own, of accesses and of steps on locks, tickets and
// flags. An explorer tries every order of those steps, with a vector clock for each work-item.

const (
	maxScripts = 3
	words      = 6 // two locks, a ticket, a flag and two cells of data
	ticketWord = 2
	flagWord   = 3
	firstCell  = 4
)

type action int

const (
	readCell action = iota
	writeCell
	lock
	unlock
	raise
	awaitFlag
	skipUnlessRaised // the next step
	skipUnlessTicket // the next step, unless it draws the wanted ticket
)

type scriptStep struct {
	action       action
	word, wanted int
	line         int
}

type protocol struct {
	scripts   [][]scriptStep
	groupSize int
}

func drawProtocol(random *rand.Rand) protocol {
	p := protocol{scripts: make([][]scriptStep, 2+random.IntN(2)), groupSize: 1}
	if random.IntN(2) == 0 {
		p.groupSize = len(p.scripts)
	}
	touch := func() scriptStep { return scriptStep{action: action(random.IntN(2)), word: firstCell + random.IntN(2)} }
	on := func(a action, word int) scriptStep { return scriptStep{action: a, word: word} }
	for i := range p.scripts {
		for range 1 + random.IntN(2) {
			first := random.IntN(2)
			ticket := scriptStep{action: skipUnlessTicket, word: ticketWord, wanted: random.IntN(len(p.scripts))}
			phrases := [][]scriptStep{
				{on(lock, first), touch(), on(unlock, first)},
				{touch(), on(lock, first), on(unlock, first)},
				{on(lock, first), on(lock, 1-first), touch(), on(unlock, 1-first), on(unlock, first)},
				{touch(), on(raise, flagWord)},
				{on(raise, flagWord), on(awaitFlag, flagWord), touch()},
				{on(skipUnlessRaised, flagWord), touch()},
				{touch(), ticket, touch()},
				{ticket, on(awaitFlag, flagWord)},
			}
			p.scripts[i] = append(p.scripts[i], phrases[random.IntN(len(phrases))]...)
		}
	}
	return p
}

func (p *protocol) text() string {
	lines := []string{
		`target triple = "nvptx64-nvidia-cuda"`, "define ptx_kernel void @k(ptr %words) {", "entry:",
		"%id = call i64 @_Z13get_global_idj(i32 0)",
		"switch i64 %id, label %s0.0 [i64 1, label %s1.0 i64 2, label " + fmt.Sprintf("%%s%d.0]", len(p.scripts)-1),
	}
	for item, script := range p.scripts {
		for i := range script {
			s := &script[i]
			operation := map[action]string{
				readCell:         "%xN = load i32, ptr %pN",
				writeCell:        fmt.Sprintf("store i32 %d, ptr %%pN", item+1),
				lock:             "%xN = atomicrmw or ptr %pN, i32 1 acquire",
				unlock:           "%xN = atomicrmw and ptr %pN, i32 0 release",
				raise:            "%xN = atomicrmw or ptr %pN, i32 1 release",
				awaitFlag:        "%xN = load atomic i32, ptr %pN acquire, align 4",
				skipUnlessRaised: "%xN = load atomic i32, ptr %pN acquire, align 4",
				skipUnlessTicket: "%xN = atomicrmw add ptr %pN, i32 1 acq_rel",
			}[s.action]
			wanted := map[action]int{awaitFlag: 1, skipUnlessRaised: 1, skipUnlessTicket: s.wanted}[s.action]
			next := fmt.Sprintf("label %%s%d.%d", item, i+1)
			ending := "br " + next
			test := fmt.Sprintf("%%cN = icmp eq i32 %%xN, %d br i1 %%cN, %s, ", wanted, next)
			switch s.action {
			case lock, awaitFlag:
				ending = test + "label %sN"
			case skipUnlessRaised, skipUnlessTicket:
				ending = test + fmt.Sprintf("label %%s%d.%d", item, i+2)
			}
			line := fmt.Sprintf("sN: %%pN = getelementptr i32, ptr %%words, i32 %d %s %s", s.word, operation, ending)
			lines = append(lines, strings.ReplaceAll(line, "N", fmt.Sprintf("%d.%d", item, i)))
			s.line = len(lines)
		}
		lines = append(lines, fmt.Sprintf("s%d.%d: ret void", item, len(script)))
	}
	return strings.Join(append(lines, "}"), "\n")
}

// A bug is the two lines of a race, or zeros for a hang.
type bug [2]int

const maxSteps = 10

type epochs [maxScripts]int8

func (e *epochs) join(other epochs) {
	for i := range e {
		e[i] = max(e[i], other[i])
	}
}

// A state is comparable, so that each is explored once. A clock counts the steps of each script.
type state struct {
	next     [maxScripts]int
	values   [words]int
	clocks   [maxScripts]epochs
	released [words]epochs
	made     [maxScripts][maxSteps]bool
}

type explorer struct {
	*protocol
	seen map[state]bool
	bugs map[bug]bool
}

func (e *explorer) explore(s state) {
	if e.seen[s] {
		return
	}
	e.seen[s] = true
	var unfinished, moved bool
	for item, script := range e.scripts {
		if s.next[item] == len(script) {
			continue
		}
		unfinished = true
		step := script[s.next[item]]
		if step.action == lock && s.values[step.word] != 0 || step.action == awaitFlag && s.values[step.word] == 0 {
			continue
		}
		moved = true
		e.explore(e.after(s, item, step))
	}
	if unfinished && !moved {
		e.bugs[bug{}] = true
	}
}

func (e *explorer) after(s state, item int, step scriptStep) state {
	clock, old := &s.clocks[item], s.values[step.word]
	s.made[item][s.next[item]] = true
	s.next[item]++
	clock[item] = int8(s.next[item])
	switch step.action {
	case readCell, writeCell:
		e.findRaces(&s, item, step)
		return s
	case lock, raise:
		s.values[step.word] = 1
	case unlock:
		s.values[step.word] = 0
	case skipUnlessTicket:
		s.values[step.word]++
	}
	if step.action != unlock && step.action != raise {
		clock.join(s.released[step.word])
	}
	if step.action == unlock || step.action == raise || step.action == skipUnlessTicket {
		s.released[step.word].join(*clock)
	}
	if step.action == skipUnlessRaised && old == 0 || step.action == skipUnlessTicket && old != step.wanted {
		s.next[item]++
	}
	return s
}

func (e *explorer) findRaces(s *state, item int, step scriptStep) {
	for other, script := range e.scripts {
		for i, theirs := range script {
			conflicts := theirs.word == step.word && (theirs.action == writeCell || step.action == writeCell)
			if conflicts && s.made[other][i] && int(s.clocks[item][other]) <= i {
				e.bugs[bug{min(step.line, theirs.line), max(step.line, theirs.line)}] = true
			}
		}
	}
}

func TestSixteenSchedulesFindWhatAllOrdersDo(t *testing.T) {
	const protocols, schedules = 300, 16
	random := rand.New(rand.NewPCG(1, 2))
	checks := []plugins.Plugin{fatal.Plugin{}, race.Plugin{}}
	var all, found int
	for range protocols {
		p := drawProtocol(random)
		text := p.text()
		e := explorer{&p, map[state]bool{}, map[bug]bool{}}
		e.explore(state{})

		options := interp.Options{Plugins: checks, TrialPlugins: checks, Schedules: schedules}
		result := irtest.Load(t, text).MustLaunch(t, irtest.Line(uint64(len(p.scripts)), uint64(p.groupSize)), options, make([]uint64, words))
		got := map[bug]bool{}
		for _, f := range result.Findings {
			var b bug
			if f.Kind == plugins.DataRace {
				b = bug{min(f.Locations[0].Line, f.Locations[1].Line), max(f.Locations[0].Line, f.Locations[1].Line)}
			}
			if !e.bugs[b] {
				t.Fatalf("no order has this: %+v\n%s", f, text)
			}
			got[b] = true
		}
		all += len(e.bugs)
		found += len(got)
	}
	t.Logf("%d of %d races and hangs", found, all)
	if all < protocols || found*100 < all*95 {
		t.Errorf("%d schedules find %d of %d races and hangs", schedules, found, all)
	}
}
