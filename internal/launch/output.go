package launch

import (
	"fmt"
	"io"
	"slices"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// output is an Output with its buffer found.
type output struct {
	Output
	name     string
	kernel   string // of the last launch that takes the buffer
	buffer   *buffer
	expected *buffer
}

func (j *Job) prepareOutputs() error {
	lastKernels := j.lastKernels()
	for _, o := range j.run.Outputs {
		out := &output{Output: o}
		j.outputs = append(j.outputs, out)
		if err := j.prepareOutput(out); err != nil {
			return err
		}
		root, _ := out.buffer.object.Root()
		out.kernel = lastKernels[root]
	}
	return nil
}

func (j *Job) prepareOutput(out *output) (err error) {
	o := out.Output
	out.name, out.buffer, err = j.findBuffer(o.Buffer)
	if err != nil {
		return o.Where.wrap(err)
	}
	if o.Save != "" {
		err := atomicfile.Check(o.Save)
		if err == nil && extension(o.Save) == ".png" {
			err = checkPicture(out.buffer.object)
		}
		if err != nil {
			return o.Where.wrap(err)
		}
	}
	if o.Expect != nil {
		if err := out.loadExpected(j.workers()); err != nil {
			return o.Expect.errorIn("the expected values of "+out.name, err)
		}
	}
	return nil
}

// findBuffer looks among the named buffers, then in the last launch.
func (j *Job) findBuffer(name string) (string, *buffer, error) {
	for _, d := range j.run.Buffers {
		if d.Name != name {
			continue
		}
		b := j.buffers[d]
		if b.whole(name).isPointer() && b.targets[0] != nil { // a variable
			b = b.targets[0].buffer
		}
		return name, b, nil
	}
	launches := j.DistinctLaunches()
	return j.findBufferOf(launches[len(launches)-1], name)
}

// findBufferOf finds the buffer of a parameter or of a pointer inside one, a variable, or a part of any.
func (j *Job) findBufferOf(l *Launch, name string) (string, *buffer, error) {
	param, path := splitAtParam(l.Kernel, name)
	variable, _ := splitAtVariable(l.Program.Program, name)
	if param == nil && !hasVariable(l.Program.Program, variable) {
		return "", nil, unknownWord("buffer", name, j.bufferNames(l))
	}
	if param != nil && path == "" && l.buffers[param.Index] != nil {
		return param.Name, l.buffers[param.Index], nil
	}
	if param != nil && path == "" {
		return "", nil, notBuffer(param)
	}
	root, path, err := j.rootOf(l, name)
	if err != nil {
		return "", nil, err
	}
	p, err := root.follow(path)
	switch {
	case err != nil:
		return "", nil, err
	case p.isPointer() && p.in.targets[p.Offset] != nil:
		return name, p.in.targets[p.Offset].buffer, nil
	case slices.Contains(l.values, p.in):
		return "", nil, notBuffer(param)
	case path == "":
		return name, p.in, nil
	}
	member := elementOfType(flatten.Innermost(p.Type), true)
	return name, &buffer{Data: &Data{}, element: member, object: p.in.object.Part(p.Offset, p.Type.Size)}, nil
}

func notBuffer(param *program.Param) error {
	return fmt.Errorf("argument %d (%s) is not a buffer, so it has no contents after the run", param.Index, param)
}

func (j *Job) bufferNames(l *Launch) (names []string) {
	for _, d := range j.run.Buffers {
		names = append(names, d.Name)
	}
	others := l.Program.VariableNames()
	for i, param := range slices.Backward(l.Kernel.Params) {
		if l.buffers[i] != nil {
			others = slices.Insert(others, 0, param.Name)
		}
	}
	return append(names, slices.DeleteFunc(others, func(name string) bool { return slices.Contains(names, name) })...)
}

// Finish prints and saves the outputs, and hands those that are not as expected to the collector.
func (j *Job) Finish(stdout io.Writer, found *report.Collector) error {
	for _, o := range j.outputs {
		if o.expected != nil {
			found.Add(o.compare(j.workers())...)
		}
		if o.Print {
			if err := o.buffer.print(stdout, o.name, j.workers()); err != nil {
				return fmt.Errorf("cannot print %s: %w", o.name, err)
			}
		}
		if o.Save != "" {
			if err := o.buffer.save(o.Save); err != nil {
				return err
			}
		}
	}
	return nil
}

// Objects returns the buffers and images that own their bytes, in the order of their first use.
func (j *Job) Objects() (objects []*memory.Object) {
	seen := map[*memory.Object]bool{}
	for _, l := range j.DistinctLaunches() {
		for _, b := range l.reached() {
			if root, _ := b.object.Root(); !seen[root] {
				seen[root] = true
				objects = append(objects, root)
			}
		}
	}
	return objects
}
