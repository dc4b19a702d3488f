package dap

import (
	"errors"
	"strings"

	"github.com/oclsim/oclsim/internal/debug/debugger"
)

// handles holds what the editor refers to by number, from 1, until the run moves.
type handles struct {
	frames     []frameHandle
	containers []container
}

type frameHandle struct {
	*debugger.Frame
	index int
}

// A container is a scope, or a value with the expression that gives it.
type container struct {
	scope      func() []debugger.Variable
	value      *debugger.Value
	expression string
}

var errStale = errors.New("that belongs to an earlier stop")

func (h *handles) addContainer(c container) (reference int) {
	h.containers = append(h.containers, c)
	return len(h.containers)
}

func (h *handles) container(reference int) (container, error) {
	if reference < 1 || reference > len(h.containers) {
		return container{}, errStale
	}
	return h.containers[reference-1], nil
}

func (h *handles) addFrame(f frameHandle) (id int) {
	h.frames = append(h.frames, f)
	return len(h.frames)
}

func (h *handles) frame(id int) (frameHandle, error) {
	if id < 1 || id > len(h.frames) {
		return frameHandle{}, errStale
	}
	return h.frames[id-1], nil
}

// children returns some of what a container holds; a count of 0 is all.
func (c container) children(start, count int) (all []debugger.Variable) {
	start = max(start, 0)
	if count <= 0 || count > maxChildren {
		count = maxChildren
	}
	if c.scope != nil {
		all = c.scope()
		all = all[min(start, len(all)):]
		return all[:min(count, len(all))]
	}
	for i := int64(start); i < c.value.Len() && len(all) < count; i++ {
		all = append(all, c.value.Child(i))
	}
	return all
}

// expressionOf returns an expression for a child.
func (c container) expressionOf(child string) string {
	parent := c.expression
	if strings.ContainsAny(parent, " *@+-&(") {
		parent = "(" + parent + ")"
	}
	switch {
	case c.scope != nil:
		return child
	case child[0] == '[':
		return parent + child
	case child[0] == '<': // anonymous, so its members are the parent's
		return c.expression
	}
	return parent + "." + child
}
