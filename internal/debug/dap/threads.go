package dap

import (
	"fmt"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// threadID is one more than a work-item's index, counted group by group.
func threadID(r workitem.Range, item workitem.Item) int {
	group, local, _ := r.Locate(item.Global)
	return int(group*r.Local.Volume()) + local + 1
}

func itemOf(r workitem.Range, thread int) (workitem.Item, error) {
	group, local := uint64(thread-1)/r.Local.Volume(), uint64(thread-1)%r.Local.Volume()
	if thread < 1 || group >= r.Groups().Volume() || local >= r.GroupSize(r.Groups().At(group)).Volume() {
		return workitem.Item{}, fmt.Errorf("there is no thread %d", thread)
	}
	return r.Item(group, int(local)), nil
}

// threadPage returns the threads that the editor is shown: a run of work-items around one.
func threadPage(l *plugins.Launch, around workitem.Item, size int) (threads []dap.Thread) {
	first := (threadID(l.Range, around)-1)/size*size + 1
	for id := first; id < first+size; id++ {
		item, err := itemOf(l.Range, id)
		if err != nil {
			continue
		}
		name := fmt.Sprintf("%s %v", l.Noun(memory.ScopeItem), item.Global)
		if l.SpeaksCUDA() {
			name = l.Who(item)
		}
		threads = append(threads, dap.Thread{Id: id, Name: name})
	}
	return threads
}
