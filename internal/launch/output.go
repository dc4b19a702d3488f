package launch

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"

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

func (j *Job) prepareOutput(o Output) (err error) {
	out := &output{Output: o}
	j.outputs = append(j.outputs, out)
	out.name, out.buffer, err = j.findBuffer(o.Buffer)
	if err != nil {
		return o.Where.wrap(err)
	}
	out.kernel = j.lastKernelOf(out.buffer.object)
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
		if err := out.loadExpected(); err != nil {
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
			found.Add(o.compare()...)
		}
		if o.Print {
			if err := o.buffer.print(stdout, o.name); err != nil {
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

// print writes the buffer in Oclgrind's format, with a mark after each number that has undefined bits.
func (b *buffer) print(w io.Writer, name string) error {
	const precision, flushAt = 6, 60 << 10
	e := &b.element
	data := b.object.Bytes()
	shadow := b.object.Undefined()
	out := fmt.Appendf(nil, "\nArgument '%s': %d bytes\n", name, len(data))
	for i := range e.numbersIn(int64(len(data))) {
		out = append(out, "  "...)
		out = append(out, name...)
		out = e.appendLabel(out, i)
		out = append(out, " = "...)
		n, offset := e.at(i)
		value := n.load(data[offset:])
		if b.Hex {
			out = appendHex(out, n, value, precision)
		} else {
			out = n.format(out, value, precision)
		}
		if e.isUndefined(shadow, i) {
			out = append(out, " (uninitialised)"...)
		}
		out = append(out, '\n')
		if len(out) >= flushAt {
			if _, err := w.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	_, err := w.Write(append(out, '\n'))
	return err
}

// appendHex follows Oclgrind, which widens a char to an int and leaves a float decimal.
func appendHex(out []byte, n number, value uint64, precision int) []byte {
	var scratch [32]byte
	var digits []byte
	switch {
	case n.isFloat():
		digits = n.format(scratch[:0], value, precision)
	case n.size == 1:
		digits = strconv.AppendUint(scratch[:0], uint64(uint32(n.extend(value))), 16)
	default:
		digits = strconv.AppendUint(scratch[:0], value, 16)
	}
	out = append(out, "0x"...)
	for range 2*int(n.size) - len(digits) {
		out = append(out, '0')
	}
	return append(out, digits...)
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

// PrintMemory writes every buffer's bytes as Oclgrind's --global-mem does: four on a line, after
// an address that is the buffer's number and the offset. A byte with undefined bits is ??.
func (j *Job) PrintMemory(w io.Writer) error {
	const offsetBits = 48
	out := bufio.NewWriter(w)
	_, _ = out.WriteString("\nGlobal Memory:\n") // Flush reports any failure
	for i, object := range j.Objects() {
		address := uint64(i+1) << offsetBits
		shadow := object.Undefined()
		for offset, value := range object.Bytes() {
			if offset%4 == 0 {
				_, _ = fmt.Fprintf(out, "\n%16X:", address+uint64(offset))
			}
			if shadow != nil && shadow[offset] != 0 {
				_, _ = out.WriteString(" ??")
			} else {
				_, _ = fmt.Fprintf(out, " %02X", value)
			}
		}
	}
	_ = out.WriteByte('\n')
	return out.Flush()
}
