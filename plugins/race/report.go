package race

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// enough is how often two sites must race before they are no longer recorded. Counting on would make
// a thoroughly racy kernel many times slower than its corrected twin, and tell its author nothing.
const enough = 1 << 16

type tally struct {
	countMu   sync.Mutex
	counts    map[[2]int32]int64
	saturated atomic.Pointer[[]bool] // by site ID
}

func (t *tally) isSaturated(site *plugins.Site) bool {
	spent := t.saturated.Load()
	return spent != nil && (*spent)[site.ID]
}

// count adds to the races of two sites, and reports whether that is enough.
func (c *checker) count(a, b int32, n int64) bool {
	c.countMu.Lock()
	defer c.countMu.Unlock()
	if c.counts == nil {
		c.counts = map[[2]int32]int64{}
	}
	pair := [2]int32{min(a, b), max(a, b)}
	c.counts[pair] += n
	if c.counts[pair] < enough {
		return false
	}
	spent := make([]bool, len(c.launch.Sites))
	if before := c.saturated.Load(); before != nil {
		copy(spent, *before)
	}
	spent[a], spent[b] = true, true
	c.saturated.Store(&spent)
	return true
}

func (c *checker) report(r *record, found []conflict) {
	if len(found) == 0 || c.isSaturated(r.site) {
		return
	}
	var start int64
	if r.object.Buffer != nil {
		_, start = r.object.Buffer.Root()
	}
	for i := range found {
		f := &found[i]
		if c.isSaturated(c.launch.Sites[f.other.site]) && c.launch.Sites[f.other.site] != r.site && r.object.Buffer == nil {
			continue // an earlier batch has had enough of it since this one logged it
		}
		event := &plugins.Event{Batch: &r.batch.Batch, Lanes: &f.lanes, Site: r.site}
		c.launch.Report(plugins.Sighting{
			Kind: plugins.DataRace, Event: event, Other: c.launch.Sites[f.other.site],
			Object: r.object, Low: f.low - start, High: f.high - start, Size: r.element, Count: f.count,
			Last: c.count(int32(r.site.ID), f.other.site, f.count),
		}, func() (plugins.Finding, func(plugins.Summary) string) {
			return c.describe(r, f, event, f.offset-start), nil
		})
	}
}

// words returns what an access is, and what it does to memory.
func words(flags witnessFlags) (noun, participle string) {
	noun, participle = "read", "read"
	if flags&wrote != 0 {
		noun, participle = "write", "written"
	}
	switch {
	case flags&isAtomic != 0:
		return "atomic " + noun, participle + " atomically"
	case flags&isCopy != 0:
		return "asynchronous " + noun, participle + " for its group"
	}
	return noun, participle
}

func (c *checker) describe(r *record, f *conflict, event *plugins.Event, offset int64) plugins.Finding {
	l, other := c.launch, &f.other
	noun, participle := words(r.flags())
	otherNoun, otherParticiple := words(other.flags)
	here, callers := l.Locations(r.site, nil, plugins.Primary, participle, l.First(event))
	otherItem := l.Range.Item(uint64(other.group), int(other.local))
	there, otherCallers := l.Locations(l.Sites[other.site], nil, plugins.Other, otherParticiple, otherItem)

	both, second := noun+" and "+otherNoun, "the "+otherNoun
	if noun == otherNoun {
		both, second = noun+"s", "the other "+noun
	}
	size := min(r.element&-r.element, r.object.ElementSize()&-r.object.ElementSize(), 8)
	if other.bytes != 1<<cellSize-1 && size > 1 && r.element > 2 {
		size = 1
	}
	finding := plugins.Finding{
		Message: fmt.Sprintf("data race on %s: %s by different %ss", r.object.Element(offset/size*size, size), both, l.Noun(memory.ScopeItem)),
		Object:  l.Describe(r.object),
	}
	why := c.explain(r, f, there.Line, here.Line)
	there.Message, finding.Hint = fmt.Sprintf("%s, %s", second, why.reason), why.hint
	finding.Locations = append(append([]plugins.Location{here, there}, callers...), otherCallers...)
	if why.barrier != nil {
		finding.Locations = append(finding.Locations, plugins.Location{Place: l.Place(why.barrier), Role: plugins.Related, Message: why.fault})
	}
	finding.Locations = append(finding.Locations, r.object.Declaration()...)
	return finding
}

// An explanation says why nothing orders two accesses.
type explanation struct {
	reason, hint string
	barrier      *plugins.Site // one that lies between them, and has the given fault
	fault        string
}

func (c *checker) explain(r *record, f *conflict, earlierLine, laterLine int) explanation {
	l, other := c.launch, &f.other
	noun, _ := words(r.flags())
	group, local := r.batch.Locate(f.lanes.First())
	flag, space := "CLK_GLOBAL_MEM_FENCE", memory.Global
	if r.object.Space == memory.Local {
		flag, space = "CLK_LOCAL_MEM_FENCE", memory.Local
	}
	barrier := "barrier(" + flag + ")"
	if l.SpeaksCUDA() {
		barrier = "__syncthreads()"
	}
	switch {
	case r.atomic && other.flags&isAtomic != 0:
		scope := min(r.scope, memory.Scope(other.flags&scopeBits))
		return explanation{
			reason: fmt.Sprintf("outside the %s that is the scope of one of them", l.Noun(scope)),
			hint:   "give both a scope that covers both",
		}
	case uint32(group) != other.group:
		e := explanation{reason: fmt.Sprintf("in another %s, which no barrier can order", l.Noun(memory.ScopeGroup))}
		e.hint = "give each its own element, use atomics, or split the kernel in two"
		if c.hasAtomics {
			e.reason = fmt.Sprintf("in another %s, with no release after it that the %s has acquired", l.Noun(memory.ScopeGroup), noun)
			e.hint = "an atomic orders other accesses only with a release before it and an acquire after it, " +
				"both for global memory at device scope"
		}
		return e
	case other.flags&isCopy != 0:
		return explanation{reason: "which goes on until it is waited for", hint: "call wait_group_events on the copy's event first"}
	case r.wrongSpace.time > other.time:
		return explanation{
			reason: fmt.Sprintf("with a barrier between that does not fence %v memory", space), hint: "add " + flag + " to the barrier's flags",
			barrier: r.wrongSpace.site, fault: "this barrier lacks " + flag,
		}
	case r.tooNarrow.time > other.time && (local/l.SubGroupSize != int(other.local)/l.SubGroupSize || r.copy != 0):
		return explanation{
			reason: fmt.Sprintf("in another %s", l.Noun(memory.ScopeSubGroup)), hint: "use " + barrier + " instead",
			barrier: r.tooNarrow.site, fault: fmt.Sprintf("this barrier orders only its own %s", l.Noun(memory.ScopeSubGroup)),
		}
	}
	e := explanation{reason: "with no barrier between it and the " + noun}
	if otherNoun, _ := words(other.flags); otherNoun == noun {
		e.reason = "with no barrier between the two"
	}
	switch {
	case l.Sites[other.site] == r.site || earlierLine == laterLine && r.writes && other.flags&wrote != 0:
		e.hint = "give each its own element, or use an atomic operation"
	case earlierLine < laterLine:
		e.hint = fmt.Sprintf("put %s between lines %d and %d", barrier, earlierLine, laterLine)
	case earlierLine > laterLine:
		e.hint = fmt.Sprintf("put %s after line %d, before line %d is reached again", barrier, earlierLine, laterLine)
	case r.writes:
		e.hint = fmt.Sprintf("read into a variable, call %s, then write", barrier)
	default:
		e.hint = fmt.Sprintf("put %s between the write and the read", barrier)
	}
	return e
}
