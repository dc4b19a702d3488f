package hazard

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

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
		past := history[int]{size: objectSize}
		var tasks []modelTask
		settled := map[int]bool{}
		include := func(set map[int]bool, id int) {
			set[id] = true
			for ancestor := range tasks[id].ancestors {
				set[ancestor] = true
			}
		}
		count, lookBack := 30, 6
		if seed%10 == 0 { // which takes an index
			count, lookBack = 300, 60
		}
		for id := range count {
			task := modelTask{ancestors: map[int]bool{}, mode: Mode(random.IntN(4))}
			var after []*Task
			for range min(id, random.IntN(4)) {
				p := id - 1 - random.IntN(min(id, lookBack))
				after = append(after, tasks[p].Task)
				include(task.ancestors, p)
			}
			for p := range settled {
				task.ancestors[p] = true
			}
			if len(after) > 1 && random.IntN(4) == 0 {
				task.Task = graph.Start(after[1:]...)
				task.Join(after[0])
			} else {
				task.Task = graph.Start(after...)
			}
			if task.FollowsAll() != (len(task.ancestors) == id) {
				t.Fatalf("seed %d: task %d follows %d others, and FollowsAll is %v", seed, id, len(task.ancestors), task.FollowsAll())
			}
			var bytes Set
			bytes, task.bytes = randomBytes(random)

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
			conflicts, isAll := past.touch(Access[int]{task.Task, task.mode, id}, bytes)
			for _, c := range conflicts {
				for i, shared := range listed(c.bytes) {
					got[i] = got[i] || shared
					if shared && (task.ancestors[c.By] || !tasks[c.By].bytes[i]) {
						t.Fatalf("seed %d: task %d blames task %d for byte %d", seed, id, c.By, i)
					}
				}
			}
			if got != want && (isAll || len(conflicts) < maxRivals) {
				t.Fatalf("seed %d, task %d: conflicting bytes differ:\n%s", seed, id, cmp.Diff(want, got))
			}
			tasks = append(tasks, task)
			if random.IntN(4) == 0 {
				past.trails[random.IntN(len(past.trails))].compact(objectSize)
			}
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
	past := history[int]{size: objectSize}
	var last *Task
	for i := range 100 * shortList {
		last = graph.Start(last)
		past.touch(Access[int]{last, Write, i}, SetOf(Range{0, 8}))
	}
	if len(graph.chains) != 1 || len(past.trails) != 1 || len(past.trails[0].entries) > 2*shortList {
		t.Errorf("one sequence of tasks left %d chains and %d trails", len(graph.chains), len(past.trails))
	}
	for range 2 * MaxChains {
		graph.Start().Settle()
	}
	if graph.Incomplete() {
		t.Error("settled tasks used up the graph")
	}
	for range 2 * MaxChains {
		graph.Start()
	}
	if !graph.Incomplete() || len(graph.chains) > maxListed {
		t.Errorf("past the limit: incomplete is %v with %d chains", graph.Incomplete(), len(graph.chains))
	}
}

func TestPhasesBetweenBarriersShareTheirChains(t *testing.T) {
	const width = 100
	var graph Graph
	var barrier *Task
	for range 300 {
		var phase []*Task
		for range width {
			phase = append(phase, graph.Start(barrier))
		}
		barrier = graph.Start(phase...)
	}
	if len(graph.chains) != width || graph.Incomplete() {
		t.Errorf("got %d chains, want %d", len(graph.chains), width)
	}
}

func TestLongUnorderedTrailIsSearchedExactly(t *testing.T) {
	const slices = 10 * shortList
	var graph Graph
	past := history[int64]{size: 8 * slices}
	var last *Task
	for i := range int64(slices) {
		last = graph.Start(last)
		past.touch(Access[int64]{last, Write, i}, SetOf(Range{8 * i, 8*i + 4}))
	}
	for i := range int64(slices) {
		reader := Access[int64]{Task: graph.Start(), Mode: Read}
		if conflicts, _ := past.touch(reader, SetOf(Range{8*i + 4, 8*i + 8})); conflicts != nil {
			t.Fatalf("the gap after slice %d conflicts: %v", i, conflicts)
		}
		if conflicts, _ := past.touch(reader, SetOf(Range{8*i + 3, 8*i + 5})); len(conflicts) != 1 || conflicts[0].By != i {
			t.Fatalf("slice %d conflicts with %v", i, conflicts)
		}
	}
}
