package hazard

// Backlog holds values until some task is known to follow theirs. The zero Backlog is empty.
type Backlog[T any] struct {
	lists   []*backlogList[T]
	byChain map[*chain]*backlogList[T]
}

type backlogList[T any] struct {
	tasks  []*Task // of one chain, oldest first
	values []T
}

// Add keeps a value for a task, which nothing may follow yet.
func (b *Backlog[T]) Add(task *Task, value T) {
	list := b.byChain[task.chain]
	if list == nil {
		if b.byChain == nil {
			b.byChain = map[*chain]*backlogList[T]{}
		}
		list = &backlogList[T]{}
		b.byChain[task.chain] = list
		b.lists = append(b.lists, list)
	}
	list.tasks = append(list.tasks, task)
	list.values = append(list.values, value)
}

// Take removes and returns the values of the tasks that one is or follows.
func (b *Backlog[T]) Take(seen *Task) (taken []T) {
	kept := b.lists[:0]
	for _, list := range b.lists {
		of := list.tasks[0].chain
		horizon := seen.horizon(of)
		count := 0
		for count < len(list.tasks) && list.tasks[count].position <= horizon {
			count++
		}
		taken = append(taken, list.values[:count]...)
		list.tasks, list.values = list.tasks[count:], list.values[count:]
		if len(list.tasks) > 0 {
			kept = append(kept, list)
		} else {
			delete(b.byChain, of)
		}
	}
	clear(b.lists[len(kept):])
	b.lists = kept
	return taken
}
