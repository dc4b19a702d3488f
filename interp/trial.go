package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A trial is a run in another order, from the same state, whose writes are then undone. Only its
// findings count. Trials come first, so that memory is left as the reference order leaves it. See also standIns.

type trial struct {
	seed uint64
	// maySignal says that it goes on to change what the host shares, since the user wants it or nobody listens.
	maySignal bool
	undo      undoLog
	standIns  standIns // if it runs on those, and so has nothing to undo
	// hasCompany says that other commands are kept waiting meanwhile.
	hasCompany bool
	findings   []plugins.Finding
}

// trials is all those of a launch.
type trials struct {
	done []*trial
	// untried says why some order that was due was not run to its end.
	untried string
	// running is waited for before the rest is read.
	running errgroup.Group
}

// A gaveUp ends a trial that the run which counts will know more about. It says why.
type gaveUp string

func (g gaveUp) Error() string { return string(g) }

const (
	hostListens gaveUp = "it signals through memory that the host shares"
	waitsInVain gaveUp = "its groups wait for what is outside the launch, or for more groups than the GPU holds"
)

// deterministicSchedules is how many orders Options.Deterministic compares, unless told.
const deterministicSchedules = 8

// concurrent is held for reading by each launch that others may run beside, and for writing by their
// trials: nobody may see what will be undone.
var concurrent sync.RWMutex

func isAnyRunning() bool {
	isFree := concurrent.TryLock()
	if isFree {
		concurrent.Unlock()
	}
	return !isFree
}

// schedules returns how many orders a launch ought to run in.
func (p *Program) schedules(request Launch, options Options) int {
	switch {
	case options.TrialPlugins == nil || options.Seed != sched.Reference:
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
	return c.err == nil && c.GroupsInteract
}

func (c *compiled) lastingSite() *plugins.Site {
	if i := slices.IndexFunc(c.Sites, func(s *plugins.Site) bool { return s.Lasting }); i >= 0 {
		return c.Sites[i]
	}
	return nil
}

// startTrials runs a launch in each order but the reference one. It returns once memory is as it was.
func (p *Program) startTrials(ctx context.Context, request Launch, options Options) (*trials, error) {
	tried, count := &trials{}, p.schedules(request, options)
	if count == 1 {
		return tried, nil
	}
	if options.Quick {
		tried.untried = "the run was a quick one"
		return tried, nil
	}
	asked := options.Schedules > 0 || options.Deterministic
	model := trial{maySignal: asked || options.HostWaits, hasCompany: options.Stalled != nil}
	options = forTrial(options)
	l, err := p.bindLaunch(request, options, nil, false)
	if err != nil {
		return nil, err
	}
	if site := l.kernel.lastingSite(); site != nil {
		tried.untried = site.Builtin + " cannot be undone"
		if asked {
			return nil, fmt.Errorf("%v: cannot try other schedules, since %s", l.Place(site), tried.untried)
		}
		return tried, nil
	}
	if model.hasCompany {
		if !concurrent.TryLock() {
			tried.untried = "another launch was running"
			return tried, nil
		}
		defer concurrent.Unlock()
	}

	if !asked {
		model.standIns = l.makeStandIns()
	}
	if model.standIns != nil && cmp.Or(options.Threads, runtime.GOMAXPROCS(0)) > 1 {
		tried.running.Go(func() error { return tried.runBeside(ctx, p, request, options, model) })
		return tried, nil
	}
	defer model.standIns.release()
	for ; err == nil && ctx.Err() == nil && options.Seed < uint64(count); options.Seed++ {
		err = tried.run(ctx, p, request, options, model)
	}
	return tried, err
}

// forTrial returns the options of a launch's first trial.
func forTrial(options Options) Options {
	options.Plugins = options.TrialPlugins
	options.Stdout, options.Progress = nil, nil
	options.Stalled = nil
	options.Seed = sched.Opposite
	options.Restart = func() {} // its plugins keep nothing from one launch to the next
	return options
}

// runBeside is run, on a goroutine where nobody else could recover from a panic.
func (ts *trials) runBeside(ctx context.Context, p *Program, request Launch, options Options, t trial) (err error) {
	defer t.standIns.release()
	defer func() {
		if cause := recover(); cause != nil {
			err = internalError(cause)
		}
	}()
	return ts.run(ctx, p, request, options, t)
}

// run runs one trial, and keeps what it made of memory if that is to be compared.
func (ts *trials) run(ctx context.Context, p *Program, request Launch, options Options, t trial) error {
	t.seed = options.Seed
	l, result, err := p.runToEnd(ctx, request, options, &t)
	if l == nil {
		return err
	}
	if reason, ok := errors.AsType[gaveUp](err); ok { // the run that counts meets any other error again
		ts.untried = string(reason)
	}
	t.undo.undo()
	t.findings = result.Findings
	if !options.Deterministic || result.GroupsRun < result.Groups {
		t.undo = undoLog{}
	}
	ts.done = append(ts.done, &t)
	return nil
}

// beforeSignal gives up before an atomic or volatile access to memory in which the host may be listening.
func (t *trial) beforeSignal(buffer *memory.Object) {
	if buffer == nil || t.maySignal {
		return
	}
	if root, _ := buffer.Root(); root.HostAddress != 0 {
		panic(plugins.Abort{Err: hostListens})
	}
}

// addTrials adds to the findings of the run that counts those that only a trial had.
func (l *launch) addTrials(result *Result, tried *trials) {
	result.Untried = tried.untried
	if l.hadHelp && len(tried.done) > 0 { // which they lacked
		result.Untried = string(waitsInVain)
		return
	}
	isComplete := result.GroupsRun == result.Groups
	for _, t := range tried.done {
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
