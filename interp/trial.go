package interp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A trial is a run in another order, from the same state, whose writes are then undone. Only its
// findings count. Trials come first, so that memory is left as the reference order leaves it.

type trial struct {
	seed     uint64
	asked    bool // the user wants it, where otherwise it is only tried
	undo     undoLog
	idleRuns int // of batches, since one last got anywhere
	findings []plugins.Finding
}

// errGaveUp ends a trial that the run which counts will know more about.
var errGaveUp = errors.New("the trial was given up")

// deterministicSchedules is how many orders Options.Deterministic compares, unless told.
const deterministicSchedules = 8

// concurrent is held for reading by each launch that others may run beside, and for writing by their
// trials: nobody may see what will be undone.
var concurrent sync.RWMutex

// schedules returns how many orders a launch is to run in.
func (p *Program) schedules(request Launch, options Options) int {
	switch {
	case options.TrialPlugins == nil || options.Seed != sched.Reference || options.Quick:
		return 1
	case options.Schedules > 0:
		return options.Schedules
	case options.Deterministic:
		return deterministicSchedules
	case request.Range.Groups().Volume() > 1 && p.compile(form{request.Kernel, loweringFor(request, options)}).groupsInteract():
		return 2
	}
	return 1
}

func (c *compiled) groupsInteract() bool {
	return c.err == nil && c.GroupsInteract && c.lastingSite() == nil
}

func (c *compiled) lastingSite() *plugins.Site {
	if i := slices.IndexFunc(c.Sites, func(s *plugins.Site) bool { return s.Lasting }); i >= 0 {
		return c.Sites[i]
	}
	return nil
}

// runTrials runs a launch in each order but the reference one.
func (p *Program) runTrials(ctx context.Context, request Launch, options Options) (trials []*trial, err error) {
	count := p.schedules(request, options)
	if count == 1 || options.Stalled != nil && !concurrent.TryLock() {
		return nil, nil
	}
	if options.Stalled != nil {
		defer concurrent.Unlock()
	}
	asked := options.Schedules > 0 || options.Deterministic
	options.Plugins = options.TrialPlugins
	options.Stdout, options.Progress = nil, nil
	options.Stalled = nil
	for seed := uint64(1); seed < uint64(count) && ctx.Err() == nil; seed++ {
		options.Seed = seed
		l, err := p.newLaunch(request, options, false)
		if err != nil {
			return nil, err
		}
		if site := l.kernel.lastingSite(); site != nil {
			return nil, fmt.Errorf("%v: cannot try other schedules, since %s cannot be undone", l.Place(site), site.Builtin)
		}
		t := &trial{seed: seed, asked: asked}
		l.trial = t
		result, _ := l.run(ctx) // the run that counts meets any error again
		t.undo.undo()
		t.findings = result.Findings
		if !options.Deterministic || result.GroupsRun < result.Groups {
			t.undo = undoLog{}
		}
		trials = append(trials, t)
	}
	return trials, nil
}

// beforeSignal gives up before an atomic or volatile access to memory in which the host may be listening.
func (t *trial) beforeSignal(buffer *memory.Object) {
	if buffer == nil || t.asked {
		return
	}
	if root, _ := buffer.Root(); root.HostAddress != 0 {
		panic(plugins.Abort{Err: errGaveUp})
	}
}

// settle gives up when batches wait for what is outside the launch, or for more than the GPU holds.
func (t *trial) settle(l *launch, outcome sched.Outcome) {
	const rounds, least = 16, 4096
	switch outcome {
	case sched.Waiting:
		t.idleRuns++
	case sched.Finished, sched.Yielded:
		t.idleRuns = 0
	}
	if t.idleRuns > rounds*len(l.aside)+least || l.resident > 0 && len(l.aside) > l.resident+2*sched.MaxWindow {
		l.fail(errGaveUp)
	}
}

// addTrials adds to the findings of the run that counts those that only a trial had.
func (l *launch) addTrials(result *Result, trials []*trial) {
	if l.hadHelp { // which they lacked
		return
	}
	isComplete := result.GroupsRun == result.Groups
	for _, t := range trials {
		if first, differs := t.undo.firstDifference(); differs && isComplete {
			t.findings = append(t.findings, l.orderDependent(first))
		}
		for _, f := range t.findings {
			if slices.ContainsFunc(result.Findings, func(known plugins.Finding) bool { return isSameBug(&known, &f) }) {
				continue
			}
			f.Hint = strings.TrimPrefix(fmt.Sprintf("%s; this shows in another legal order, which --seed %d replays", f.Hint, t.seed), "; ")
			result.Findings = append(result.Findings, f)
		}
	}
}

func isSameBug(a, b *plugins.Finding) bool {
	if a.Kind != b.Kind || a.Kind == plugins.Hang || a.Kind == plugins.OrderDependent {
		return a.Kind == b.Kind
	}
	x, y := a.Locations, b.Locations
	if a.Kind != plugins.DataRace {
		return x[0].Place == y[0].Place
	}
	return x[0].Place == y[0].Place && x[1].Place == y[1].Place || x[0].Place == y[1].Place && x[1].Place == y[0].Place
}

// orderDependent places a difference at the atomics whose order shows, those on its object first. With
// none, it is a race's or a branch's doing, and is placed at the kernel.
func (l *launch) orderDependent(d difference) plugins.Finding {
	var own, others []plugins.Location
	for _, site := range l.Sites {
		at := plugins.Location{Place: l.Place(site), Role: plugins.Related, Message: "the order at this atomic may decide it"}
		switch {
		case !site.OrderShows || slices.Contains(own, at) || slices.Contains(others, at):
		case slices.Contains(site.Targets, d.object.ID):
			own = append(own, at)
		default:
			others = append(others, at)
		}
	}
	locations := slices.Concat(own, others)
	if len(locations) == 0 {
		locations = []plugins.Location{{Place: l.Kernel.Place}}
	}
	locations[0].Role, locations[0].Message = plugins.Primary, ""
	size := d.object.ElementSize()
	return plugins.Finding{
		Kind: plugins.OrderDependent, Kernel: l.Kernel.Name, Dialect: l.Kernel.Program.Target.Dialect, Count: 1,
		Message:   d.object.Element(d.offset/size*size, size) + " depends on the order in which the launch runs",
		Locations: l.WithSource(locations), Object: l.Describe(d.object),
	}
}
