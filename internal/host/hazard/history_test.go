package hazard

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const objectSize = 96

func randomBytes(random *rand.Rand) (ranges Ranges, set [objectSize]bool) {
	marks := newByteSet(objectSize)
	for range 1 + random.IntN(3) {
		start := random.Int64N(objectSize)
		end := min(start+1+random.Int64N(70)/(1+random.Int64N(8)), objectSize)
		marks.add(Range{start, end})
		for i := start; i < end; i++ {
			set[i] = true
		}
	}
	return marks.ranges(0), set
}

// The model keeps every task's ancestors and every byte that it touched.
func TestAgreesWithExhaustiveModel(t *testing.T) {
	type modelTask struct {
		*Task
		ancestors map[int]bool
		mode      Mode
		bytes     [objectSize]bool
	}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var graph Graph
		var past history[int]
		var tasks []modelTask
		settled := map[int]bool{}
		include := func(set map[int]bool, id int) {
			set[id] = true
			for ancestor := range tasks[id].ancestors {
				set[ancestor] = true
			}
		}
		for id := range 30 {
			task := modelTask{ancestors: map[int]bool{}, mode: Mode(random.IntN(4))}
			var after []*Task
			for range min(id, random.IntN(4)) {
				p := id - 1 - random.IntN(min(id, 6))
				after = append(after, tasks[p].Task)
				include(task.ancestors, p)
			}
			for p := range settled {
				task.ancestors[p] = true
			}
			task.Task = graph.Start(after...)
			var ranges Ranges
			ranges, task.bytes = randomBytes(random)

			var got, want [objectSize]bool
			for p, earlier := range tasks {
				if task.Follows(earlier.Task) != task.ancestors[p] {
					t.Fatalf("seed %d: task %d follows %d: want %v", seed, id, p, task.ancestors[p])
				}
				mayRace := !task.ancestors[p] && task.mode.Conflicts(earlier.mode)
				for i := range want {
					if mayRace && task.bytes[i] && earlier.bytes[i] {
						want[i] = true
					}
				}
			}
			for _, c := range past.touch(Access[int]{task.Task, task.mode, id}, ranges) {
				for _, r := range c.bytes {
					for i := r.Start; i < r.End; i++ {
						got[i] = true
						if task.ancestors[c.By] || !tasks[c.By].bytes[i] {
							t.Fatalf("seed %d: task %d blames task %d for byte %d", seed, id, c.By, i)
						}
					}
				}
			}
			if got != want {
				t.Fatalf("seed %d, task %d: conflicting bytes differ:\n%s", seed, id, cmp.Diff(want, got))
			}
			tasks = append(tasks, task)
			if random.IntN(8) == 0 {
				p := random.IntN(id + 1)
				tasks[p].Settle()
				include(settled, p)
			}
		}
	}
}

func TestMemoryStaysBounded(t *testing.T) {
	var graph Graph
	var past history[int]
	var last *Task
	for i := range 3 * maxChains {
		last = graph.Start(last)
		past.touch(Access[int]{last, Write, i}, Ranges{{0, 8}})
	}
	if len(graph.chains) != 1 || len(past.trails) != 1 || len(past.trails[0].spans) != 1 {
		t.Errorf("one sequence of tasks left %d chains and %d trails", len(graph.chains), len(past.trails))
	}
	for range 3 * maxChains {
		graph.Start().Settle()
	}
	if graph.Incomplete() {
		t.Error("settled tasks used up the graph")
	}
	for range 3 * maxChains {
		graph.Start()
	}
	if !graph.Incomplete() || len(graph.chains) > maxChains {
		t.Errorf("past the limit: incomplete is %v with %d chains", graph.Incomplete(), len(graph.chains))
	}
}

func TestByteSetSpansPagesAndClips(t *testing.T) {
	f := newByteSet(2*pageBytes + 10)
	f.add(Range{-4, 3})
	f.add(Range{pageBytes - 1, 3 * pageBytes})
	want := Ranges{{100, 103}, {100 + pageBytes - 1, 100 + 2*pageBytes + 10}}
	if diff := cmp.Diff(want, f.ranges(100)); diff != "" {
		t.Error(diff)
	}
	if got := want.Intersect(Ranges{{0, 101}, {102, 100 + pageBytes}}); got.Size() != 3 {
		t.Errorf("the intersection is %v, want 3 bytes", got)
	}
}
