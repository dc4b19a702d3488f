package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/oclsim/oclsim/internal/usertext"
	"github.com/oclsim/oclsim/memory"
)

const (
	pipelineVersion = 1
	maxPipelineSize = 4 << 20
	maxNesting      = 16
	maxSteps        = 1 << 14
)

// Read reads a .sim or pipeline file, by its extension. It returns nil for any other file.
func Read(path string) (*Run, error) {
	switch extension(path) {
	case ".sim":
		return readSim(path)
	case ".yaml", ".yml":
		text, err := usertext.Read(path, maxPipelineSize)
		if err != nil {
			return nil, err
		}
		return parsePipeline(path, text)
	}
	return nil, nil
}

type pipelineReader struct {
	yamlReader
	run     Run
	buffers map[string]*Data
	steps   int
}

func parsePipeline(file, text string) (*Run, error) {
	var document, extra yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, Where{File: file}.errorf("the file is empty; a pipeline starts with version: %d", pipelineVersion)
	} else if err != nil {
		return nil, syntaxError(file, text, err)
	}
	if err := decoder.Decode(&extra); err == nil && !isNull(extra.Content[0]) {
		return nil, Where{file, extra.Line}.errorf("a second document starts here, and a pipeline has only one")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(file, text, err)
	}
	r := pipelineReader{yamlReader: yamlReader{file: file}, buffers: map[string]*Data{}}
	if r.pipeline(document.Content[0]); r.err != nil {
		return nil, r.err
	}
	return &r.run, nil
}

// syntaxError rewrites "yaml: line 3: problem" in the form of our other errors.
func syntaxError(file, text string, err error) error {
	where, message := Where{File: file}, strings.TrimPrefix(err.Error(), "yaml: ")
	if position, problem, found := strings.Cut(message, ": "); found {
		if line, err := strconv.Atoi(strings.TrimPrefix(position, "line ")); err == nil {
			where.Line, message = line, problem
		}
	}
	for _, slip := range [...]struct{ text, name string }{{"\n\t", "a tab in its indentation"}, {"\u00a0", "a no-break space"}, {"```", "a Markdown fence"}} {
		if at := strings.Index(text, slip.text); at >= 0 {
			message += fmt.Sprintf("; line %d has %s", 1+strings.Count(text[:at+1], "\n"), slip.name)
		}
	}
	return where.errorf("not valid YAML: %s", message)
}

func (r *pipelineReader) pipeline(root *yaml.Node) {
	// The version comes first: another one may have other keys.
	entries := r.entries(root, "a pipeline")
	if i := slices.IndexFunc(entries, func(e entry) bool { return strings.EqualFold(e.key.Value, "version") }); i < 0 {
		r.fail(root, "a pipeline starts with version: %d", pipelineVersion)
	} else if version := r.text(entries[i].value); strings.TrimSuffix(version, ".0") != strconv.Itoa(pipelineVersion) {
		r.fail(entries[i].key, "the file has version %s, and this oclsim reads version %d", usertext.Quote(version), pipelineVersion)
	}
	f := r.fields(root, "a pipeline", "version program programs build-options buffers launches")
	options := r.text(f["build-options"])
	if f["program"] != nil {
		r.program("", f["program"], options)
	}
	for _, e := range r.entries(f["programs"], "programs") {
		r.program(e.key.Value, r.follow(e.value), options)
	}
	if r.run.Programs == nil {
		r.fail(root, "the pipeline names no program")
	}
	for _, e := range r.entries(f["buffers"], "buffers") {
		r.namedBuffer(e)
	}
	r.run.Steps = r.sequence(root, f["launches"], 0)
}

func (r *pipelineReader) program(name string, n *yaml.Node, options string) {
	if n == nil {
		return
	}
	p, files := &Program{Name: name, BuildOptions: options}, n
	if n.Kind == yaml.MappingNode {
		f := r.fields(n, "a program", "files build-options")
		files, p.BuildOptions = f["files"], strings.TrimSpace(options+" "+r.text(f["build-options"]))
	}
	for _, file := range r.items(files) {
		p.Files = append(p.Files, r.path(file))
	}
	if p.Files == nil {
		r.fail(n, "the program has no files")
	}
	r.run.Programs = append(r.run.Programs, p)
}

const (
	contentKeys = "type values fill range file bytes"
	dataKeys    = contentKeys + " count size uninit uninit-mask access format row-pitch slice-pitch"
)

func (r *pipelineReader) namedBuffer(e entry) {
	name, n := e.key.Value, r.follow(e.value)
	if n == nil {
		return
	}
	if !canNameBuffer(name) {
		r.fail(e.key, "%s cannot name a buffer: use a word that is not a number", usertext.Quote(name))
	}
	var d *Data
	if n.Kind == yaml.MappingNode {
		f := r.fields(n, "a buffer", dataKeys+" part-of offset print save expect")
		d = r.data(e.key, f)
		r.part(d, f)
		r.output(e.key, f)
	} else {
		d = r.shortData(n)
	}
	d.Name = name
	r.buffers[name], r.run.Buffers = d, append(r.run.Buffers, d)
}

// shortData reads a list of values, or text in the form that --arg takes.
func (r *pipelineReader) shortData(n *yaml.Node) *Data {
	if n.Kind == yaml.SequenceNode {
		return &Data{Where: r.where(n), Source: Values, Text: r.numbers(n, n.Line)}
	}
	d, err := ParseData(r.where(n), r.text(n))
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return &Data{}
	}
	if d.Source == File {
		d.Text = resolve(r.file, d.Text)
	}
	return d
}

func (r *pipelineReader) data(at *yaml.Node, f map[string]*yaml.Node) *Data {
	d := &Data{Where: r.where(at), Type: r.text(f["type"]), Format: strings.ToLower(r.text(f["format"])), Mask: r.path(f["uninit-mask"])}
	d.RowPitch, d.SlicePitch = int(r.integer(f["row-pitch"])), int(r.integer(f["slice-pitch"]))
	if d.Type != "" {
		_, err := elementNamed(d.Type)
		r.check(f["type"], err)
	}
	switch count, size := f["count"], f["size"]; {
	case count != nil && size != nil:
		r.fail(size, "give count, in elements, or size, in bytes, but not both")
	case count != nil:
		var err error
		d.Shape, err = parseShape(r.sizeText(count))
		r.check(count, err)
	case size != nil:
		d.Shape, d.InBytes = []int64{r.integer(size)}, true
	}
	if n := f["access"]; n != nil {
		mode := slices.Index(accessNames[:], strings.ReplaceAll(strings.ToLower(r.text(n)), "_", "-"))
		if mode < 0 {
			r.check(n, unknownWord("access", r.text(n), accessNames[:]))
		}
		d.Mode, d.ModeSet = memory.Mode(mode), true
	}
	r.contents(d, f)
	return d
}

var accessNames = [...]string{memory.ReadWrite: "read-write", memory.ReadOnly: "read-only", memory.WriteOnly: "write-only"}

func (r *pipelineReader) contents(d *Data, f map[string]*yaml.Node) {
	if n := f["values"]; n != nil {
		r.check(n, d.setSource(Values, r.numbers(n, d.Where.Line)))
	}
	if n := f["fill"]; n != nil {
		r.check(n, d.setSource(Fill, r.numbers(n, d.Where.Line)))
	}
	if n := f["range"]; n != nil {
		bounds := r.fields(n, "range ({start: 0, step: 1})", "start step")
		start, step := cmp.Or(r.text(bounds["start"]), "0"), cmp.Or(r.text(bounds["step"]), "1")
		if countWords(start) != 1 || countWords(step) != 1 {
			r.fail(n, "start and step are one number each")
		}
		r.check(n, d.setSource(Ramp, start+" "+step))
	}
	if n := f["file"]; n != nil {
		r.check(n, d.setSource(File, r.path(n)))
	}
	if n := f["bytes"]; n != nil {
		r.check(n, d.setSource(Bytes, r.text(n)))
	}
	if n := f["uninit"]; r.boolean(n) {
		r.check(n, d.setSource(Uninitialized, ""))
	}
}

func (r *pipelineReader) part(d *Data, f map[string]*yaml.Node) {
	switch n := f["part-of"]; {
	case n == nil && f["offset"] != nil:
		r.fail(f["offset"], "offset goes with part-of")
	case n != nil && d.Source != Unspecified:
		r.fail(n, "a part has the contents of its buffer, and none of its own")
	case n != nil:
		d.Parent, d.Offset = r.buffer(n), r.integer(f["offset"])
	}
}

// buffer finds one of the buffers that have been read so far.
func (r *pipelineReader) buffer(n *yaml.Node) *Data {
	name := r.text(n)
	if r.buffers[name] == nil && r.err == nil {
		var names []string
		for _, d := range r.run.Buffers {
			names = append(names, d.Name)
		}
		r.check(n, unknownWord("buffer", name, names))
	}
	return r.buffers[name]
}

func (r *pipelineReader) output(name *yaml.Node, f map[string]*yaml.Node) {
	o := Output{Where: r.where(name), Buffer: name.Value, Print: r.boolean(f["print"]), Save: r.path(f["save"])}
	if n := f["expect"]; n != nil && n.Kind == yaml.MappingNode {
		f := r.fields(n, "expect", contentKeys+" atol rtol ulp")
		o.Expect = r.data(n, f)
		o.Within = Tolerance{r.float(f["atol"]), r.float(f["rtol"]), uint64(r.integer(f["ulp"]))}
	} else if n != nil {
		o.Expect = r.shortData(n)
	}
	if o.Print || o.Save != "" || o.Expect != nil {
		r.run.Outputs = append(r.run.Outputs, o)
	}
}

func (r *pipelineReader) sequence(parent, n *yaml.Node, depth int) (steps []*Step) {
	if depth > maxNesting {
		r.fail(parent, "launches are nested past the limit of %d", maxNesting)
	}
	for _, item := range r.items(n) {
		if r.steps++; r.steps > maxSteps {
			r.fail(item, "the pipeline is past the limit of %d launches; use repeat", maxSteps)
		}
		if r.err != nil {
			return nil
		}
		steps = append(steps, r.step(item, depth))
	}
	if steps == nil {
		r.fail(parent, "there are no launches")
	}
	return steps
}

func (r *pipelineReader) step(n *yaml.Node, depth int) *Step {
	f := r.fields(n, "a launch", "kernel program global local offset grid block shared-mem args repeat launches")
	s := &Step{Where: r.where(n), Repeat: 1}
	if repeat := f["repeat"]; repeat != nil {
		if s.Repeat = int(r.integer(repeat)); s.Repeat < 1 {
			r.fail(repeat, "repeat is at least 1")
		}
	}
	if inner := f["launches"]; inner != nil {
		if delete(f, "repeat"); len(f) > 1 {
			r.fail(n, "a group of launches takes only repeat and launches")
		}
		s.Steps = r.sequence(n, inner, depth+1)
		return s
	}
	s.Program, s.Kernel = r.programOf(n, f["program"]), r.text(f["kernel"])
	s.Offset, s.SharedMem = r.sizes(f["offset"]), r.integer(f["shared-mem"])
	r.check(n, s.SetSizes(r.sizes(f["global"]), r.sizes(f["grid"]), r.sizes(f["local"]), r.sizes(f["block"])))
	if args := f["args"]; args != nil && args.Kind == yaml.MappingNode {
		for _, e := range r.entries(args, "args") {
			s.Args = append(s.Args, r.argument(e.key.Value, e.value))
		}
	} else {
		for _, item := range r.items(args) {
			s.Args = append(s.Args, r.argument("", item))
		}
	}
	return s
}

func (r *pipelineReader) programOf(launch, n *yaml.Node) *Program {
	name := r.text(n)
	var names []string
	for _, p := range r.run.Programs {
		if p.Name == name || name == "" && len(r.run.Programs) == 1 {
			return p
		}
		names = append(names, p.Name)
	}
	if name == "" {
		r.fail(launch, "the launch must name its program: one of %s", strings.Join(names, ", "))
	} else {
		r.check(n, unknownWord("program", name, names))
	}
	return nil
}

func (r *pipelineReader) argument(name string, n *yaml.Node) Arg {
	arg := Arg{Where: r.where(n), Name: name}
	switch n = r.follow(n); {
	case n != nil && isNull(n) && n.Value == "":
		r.fail(n, "the argument is empty; write null for a null pointer")
	case isNull(n):
	case n.Kind == yaml.MappingNode:
		f := r.fields(n, "an argument", dataKeys+" buffer offset local sampler")
		switch {
		case f["buffer"] != nil:
			arg.Data, arg.Offset = r.buffer(f["buffer"]), r.integer(f["offset"])
			if delete(f, "offset"); len(f) > 1 {
				r.fail(n, "buffer goes with offset only; describe the buffer under buffers")
			}
		case f["offset"] != nil:
			r.fail(n, "offset goes with buffer")
		case f["local"] != nil:
			f["count"] = f["local"]
			arg.Data = r.data(n, f)
		default:
			f["values"] = cmp.Or(f["sampler"], f["values"])
			arg.Data = r.data(n, f)
		}
	case n.Kind == yaml.ScalarNode && r.namesBuffer(n.Value):
		arg.Data = r.buffer(n)
	default:
		arg.Data = r.shortData(n)
	}
	return arg
}

// namesBuffer reports whether an argument is a buffer's name, or a word that can be nothing else.
func (r *pipelineReader) namesBuffer(word string) bool {
	if r.buffers[word] != nil {
		return true
	}
	_, notSampler := memory.ParseSampler(word)
	return canNameBuffer(word) && !strings.Contains(word, ".") && notSampler != nil
}

// canNameBuffer reports whether a word could not be taken for a value.
func canNameBuffer(word string) bool {
	_, notFloat := number{floating, 8}.parse(word, false)
	_, notInteger := number{unsigned, 8}.parse(word, false)
	return isName(strings.ReplaceAll(word, "-", "_")) && !strings.ContainsAny(word[:1], "-0123456789") &&
		notFloat != nil && notInteger != nil && !strings.EqualFold(word, "null")
}
