package opencl

import (
	"bytes"
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

// Programs often fill an SVM allocation without mapping it, and the host's stores cannot be seen.
// So a new allocation holds a known byte, and if an uninitialised one is found to have changed, all
// of the allocation counts as initialised. The scanning ends once the host maps it for writing.
const svmPoison = 0xcd

// A poisonedSet holds the allocations that may still be found changed, and whether each has been scanned.
type poisonedSet map[*memory.Object]bool

func (set poisonedSet) add(data *memory.Object) {
	arena.Fill(data.Bytes(), svmPoison)
	set[data] = false
}

// scan must come before a command's use of an object that may be an SVM allocation.
func (set poisonedSet) scan(data *memory.Object) {
	if _, poisoned := set[data]; !poisoned {
		return
	}
	set[data] = true
	undefined := data.Undefined()
	first := arena.FirstSet(undefined)
	if first == len(undefined) {
		delete(set, data)
	} else if lostPoison(data.Bytes()[first:], undefined[first:]) {
		data.Define(0, data.Size())
		delete(set, data)
	}
}

// lostPoison reports whether a byte with undefined bits holds anything but the poison.
func lostPoison(values, undefined []byte) bool {
	var poison [256]byte
	arena.Fill(poison[:], svmPoison)
	for at := 0; at < len(values); {
		end := min(at+len(poison), len(values))
		if !bytes.Equal(values[at:end], poison[:end-at]) {
			for i := at; i < end; i++ {
				if undefined[i] != 0 && values[i] != svmPoison {
					return true
				}
			}
		}
		at = end + arena.FirstSet(undefined[end:])
	}
	return false
}

// scanFor must come before a launch. A stored pointer may lead to any allocation, but a large one
// that is not an argument is scanned only once.
func (set poisonedSet) scanFor(args []interp.Arg) {
	const large = 1 << 20
	for data, scanned := range set {
		isArgument := slices.ContainsFunc(args, func(arg interp.Arg) bool {
			return arg.Object != nil && rootOf(arg.Object) == data
		})
		if !scanned || isArgument || data.Size() < large {
			set.scan(data)
		}
	}
}

func rootOf(o *memory.Object) *memory.Object {
	root, _ := o.Root()
	return root
}
