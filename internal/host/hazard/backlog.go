package hazard

import "slices"

// Backlog holds values until some task is known to follow theirs. It must be shown, by Take, each
// task that is settled. The zero Backlog is empty.
type Backlog[T any] struct {
	chains  []*chain // that have values
	byChain map[*chain]*backlogList[T]
}

type backlogList[T any] struct {
	tasks  []*Task // of one chain, oldest first
	values []T
	index  int // in Backlog.chains
}

// Add keeps a value for a task, which nothing may follow yet.
func (b *Backlog[T]) Add(task *Task, value T) {
	list := b.byChain[task.chain]
	if list == nil {
		if b.byChain == nil {
			b.byChain = map[*chain]*backlogList[T]{}
		}
		list = &backlogList[T]{index: len(b.chains)}
		b.byChain[task.chain] = list
		b.chains = append(b.chains, task.chain)
	}
	list.tasks = append(list.tasks, task)
	list.values = append(list.values, value)
}

// Take removes and returns the values of the tasks that one is or follows.
func (b *Backlog[T]) Take(seen *Task) (taken []T) {
	for _, c := range b.chainsToTry(seen) {
		list := b.byChain[c]
		if list == nil {
			continue
		}
		horizon := seen.horizon(c)
		count := 0
		for count < len(list.tasks) && list.tasks[count].position <= horizon {
			count++
		}
		taken = append(taken, list.values[:count]...)
		list.tasks, list.values = list.tasks[count:], list.values[count:]
		if len(list.tasks) == 0 {
			b.remove(c)
		}
	}
	return taken
}

// chainsToTry returns the chains that a task knows of, or those that have values if they are fewer.
// So waiting for each of many streams in turn takes linear time.
func (b *Backlog[T]) chainsToTry(seen *Task) []*chain {
	known := seen.clock.appendChains(nil, len(b.chains))
	hasForgotten := seen.graph.Incomplete() // and so has settled tasks that Take was never shown
	if len(known) >= len(b.chains) || hasForgotten {
		return slices.Clone(b.chains)
	}
	return append(known, seen.chain)
}

func (b *Backlog[T]) remove(c *chain) {
	index, last := b.byChain[c].index, len(b.chains)-1
	moved := b.chains[last]
	b.chains[index] = moved
	b.byChain[moved].index = index
	b.chains = slices.Delete(b.chains, last, last+1)
	delete(b.byChain, c)
}
