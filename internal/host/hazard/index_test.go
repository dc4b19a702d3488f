package hazard

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const manyTasks = 5000

// The same accesses go to a history with an index, and to one whose every trail is tried.
func TestIndexFindsWhatAFullSearchDoes(t *testing.T) {
	const size, width = 1 << 16, 3 * fewTrails
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 1))
		var graph Graph
		past := history[int]{size: size}
		var barrier *Task
		var phase []*Task
		indexed := 0
		for id := range 10 * width {
			if len(phase) == width {
				barrier = graph.Start(phase[random.IntN(2):]...)
				phase = nil
			}
			after := []*Task{barrier}
			if len(phase) > 0 && random.IntN(4) == 0 {
				after = append(after, phase[random.IntN(len(phase))])
			}
			task := graph.Start(after...)
			phase = append(phase, task)
			for range 1 + random.IntN(3) {
				start := random.Int64N(size >> random.IntN(8) / 2)
				bytes := SetOf(Range{start, start + 1 + random.Int64N(1<<random.IntN(12))})
				mode := Mode(random.IntN(4))
				plain := history[int]{size: size, trails: past.trails}
				want, _ := plain.unordered(task, bytes, mode.Conflicts)
				got, isAll := past.touch(Access[int]{task, mode, id}, bytes)
				if len(got) != len(want) && (isAll || len(got) < maxRivals) {
					t.Fatalf("seed %d, task %d: got %d conflicts, want %d", seed, id, len(got), len(want))
				}
			}
			if past.index != nil {
				indexed++
			}
			if random.IntN(50) == 0 {
				phase[random.IntN(len(phase))].Settle()
			}
		}
		if indexed < width {
			t.Errorf("seed %d: only %d tasks used the index", seed, indexed)
		}
	}
}

func TestTasksThatAllRaceMeetFewRivals(t *testing.T) {
	var graph Graph
	past := history[int]{size: 8}
	for id := range manyTasks {
		conflicts, isAll := past.touch(Access[int]{graph.Start(), Write, id}, SetOf(Range{0, 8}))
		want := id
		if id > fewTrails {
			want = maxRivals
		}
		if len(conflicts) != want || isAll != (want == id) {
			t.Fatalf("task %d has %d conflicts, want %d; isAll is %v", id, len(conflicts), want, isAll)
		}
	}
}

// Each step of a long sequence has a side branch that takes its chain, so that the clocks keep growing.
func TestClocksOfManyChainsAreShared(t *testing.T) {
	var graph Graph
	first := graph.Start()
	last := first
	step := func() {
		graph.Start(last)
		last = graph.Start(last)
	}
	if allocations := testing.AllocsPerRun(manyTasks, step); allocations > 16 || !last.Follows(first) {
		t.Errorf("a step takes %v allocations", allocations)
	}
}

func TestBacklogGivesUpWhatIsFollowed(t *testing.T) {
	var graph Graph
	var backlog Backlog[string]
	add := func(name string, after ...*Task) *Task {
		task := graph.Start(after...)
		backlog.Add(task, name)
		return task
	}
	a := add("a")
	b := add("b", a)
	side := add("side", a)
	for _, test := range []struct {
		seen *Task
		want string
	}{{side, "a side"}, {side, ""}, {b, "b"}} {
		if got := strings.Join(backlog.Take(test.seen), " "); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestBacklogOfManyChains(t *testing.T) {
	var graph Graph
	var backlog Backlog[int]
	tasks := make([]*Task, manyTasks)
	for i := range tasks {
		tasks[i] = graph.Start()
		backlog.Add(tasks[i], i)
	}
	for i := 0; i+1 < len(tasks); i += 2 {
		join := graph.Start(tasks[i], tasks[i+1])
		if tried := len(backlog.chainsToTry(join)); tried > 2 {
			t.Fatalf("%d chains are tried for a task that follows two", tried)
		}
		join.Settle()
		got := backlog.Take(join)
		slices.Sort(got)
		if want := []int{i, i + 1}; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
