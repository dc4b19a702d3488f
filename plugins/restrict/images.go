package restrict

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A read-only image is read through a cache that knows nothing of writes, so OpenCL does not let
// one launch also write it under another name.

func (c *checker) findImagesInPlace() {
	isSource := func(id int) bool { return c.sourceBehind(c.launch.Objects[id]) != nil }
	for _, s := range c.launch.Sites {
		c.roles[s.ID].writesSource = s.Writes && slices.ContainsFunc(s.Targets, isSource)
	}
}

// sourceBehind returns another argument that is the same image, and read-only; or nil.
func (c *checker) sourceBehind(target *plugins.Object) *plugins.Object {
	if !target.IsImage() {
		return nil
	}
	for _, o := range c.launch.Objects {
		if o != target && o.Buffer == target.Buffer && o.Mode == memory.ReadOnly {
			return o
		}
	}
	return nil
}

func (c *checker) checkImage(a *plugins.Access) {
	source := c.sourceBehind(a.Object)
	if source == nil {
		return
	}
	l := c.launch
	l.Report(plugins.Sighting{Kind: plugins.Restrict, Event: &a.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
		return plugins.Finding{
			Message:   fmt.Sprintf("write to %s, which is the same image as the read-only %s", a.Object.Name, source.Name),
			Locations: l.Trace(&a.Event, "written"),
			Object:    l.Describe(a.Object),
			Hint:      "write to a second image, or pass this one once as read_write",
		}, nil
	})
}
