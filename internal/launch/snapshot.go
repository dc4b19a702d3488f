package launch

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Snapshot is a copy of a launch and its buffers, which can be saved as a pipeline that replays it.
// It holds the variables that the kernel names, and the buffers that stored pointers lead to.
type Snapshot struct {
	// Omitted says what the replay lacks, or is empty.
	Omitted string

	launch  savedLaunch
	buffers map[string]*savedBuffer
	order   []string          // of buffers: a part comes after its whole
	files   map[string][]byte // by name
	names   map[*memory.Object]string
	serials map[string]int // the last that each name was given

	variables map[*memory.Object]*program.Variable
	pointers  pointerSearch
}

// SourceFile is a file of a program, to be saved beside a pipeline.
type SourceFile struct {
	Name   string // a relative path, whose extension tells the language
	Text   []byte
	Header bool // it is only included by others
}

type (
	savedPipeline struct {
		Version      int           `yaml:"version"`
		Program      []string      `yaml:"program,flow"`
		BuildOptions string        `yaml:"build-options,omitempty"`
		Variables    yaml.Node     `yaml:"variables,omitempty"`
		Buffers      yaml.Node     `yaml:"buffers,omitempty"`
		Launches     []savedLaunch `yaml:"launches"`
	}
	savedBuffer struct {
		Symbol     string     `yaml:"symbol,omitempty"`
		PartOf     string     `yaml:"part-of,omitempty"`
		Offset     int64      `yaml:"offset,omitempty"`
		Size       *int64     `yaml:"size,omitempty"`
		Format     string     `yaml:"format,omitempty"`
		Count      []int      `yaml:"count,omitempty,flow"`
		RowPitch   int        `yaml:"row-pitch,omitempty"`
		SlicePitch int        `yaml:"slice-pitch,omitempty"`
		File       string     `yaml:"file,omitempty"`
		Uninit     bool       `yaml:"uninit,omitempty"`
		Mask       string     `yaml:"uninit-mask,omitempty"`
		Access     string     `yaml:"access,omitempty"`
		Pointers   *yaml.Node `yaml:"pointers,omitempty"`
	}
	savedLaunch struct {
		Kernel    string       `yaml:"kernel"`
		Global    []uint64     `yaml:"global,flow"`
		Local     []uint64     `yaml:"local,flow"`
		Offset    []uint64     `yaml:"offset,omitempty,flow"`
		SharedMem int64        `yaml:"shared-mem,omitempty"`
		Args      []*yaml.Node `yaml:"args,omitempty"`
	}
)

// NewSnapshot copies a launch. Take it before the launch runs, since that changes the buffers.
func NewSnapshot(p *device.Program, l interp.Launch) *Snapshot {
	r := l.Range
	dims := min(max(r.Dims, 1), len(r.Global))
	s := &Snapshot{
		launch:  savedLaunch{Kernel: l.Kernel.Symbol, Global: r.Global[:dims], Local: r.Local[:dims], SharedMem: l.SharedMem},
		buffers: map[string]*savedBuffer{}, files: map[string][]byte{}, names: map[*memory.Object]string{},
		serials: map[string]int{}, variables: map[*memory.Object]*program.Variable{}, pointers: newPointerSearch(p),
	}
	reached := p.Reached(l.Kernel)
	for v, object := range reached {
		s.variables[object] = v
	}
	if slices.Max(r.Offset[:]) != 0 {
		s.launch.Offset = r.Offset[:dims]
	}
	for i, param := range l.Kernel.Params {
		node := s.argument(l.Kernel, param, l.Args[i])
		node.LineComment = strings.Join(strings.Fields(param.String()), " ")
		s.launch.Args = append(s.launch.Args, node)
	}
	for _, v := range p.Variables {
		if object := reached[v]; object != nil && !ir.Of(v).Constant && v.Size > 0 {
			s.object(v.Name, object, v.Type)
		}
	}
	s.followPointers()
	return s
}

func scalarNode(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

func flowNode(kind yaml.Kind, texts ...string) *yaml.Node {
	n := &yaml.Node{Kind: kind, Style: yaml.FlowStyle}
	for _, text := range texts {
		n.Content = append(n.Content, scalarNode(text))
	}
	return n
}

func (s *Snapshot) argument(k *program.Kernel, param *program.Param, arg interp.Arg) *yaml.Node {
	switch {
	case param.Kind == program.LocalParam:
		return flowNode(yaml.MappingNode, "size", fmt.Sprint(arg.LocalSize))
	case param.Kind == program.SamplerParam:
		return flowNode(yaml.MappingNode, "sampler", memory.Sampler(number{unsigned, 4}.load(arg.Bytes)).String())
	case param.Kind == program.ValueParam:
		if pointers := s.pointersIn(param.Name, memory.Wrap(arg.Bytes), param.Type); pointers != nil {
			node := flowNode(yaml.MappingNode, "bytes", hex.EncodeToString(arg.Bytes), "pointers")
			node.Content = append(node.Content, pointers)
			return node
		}
		return valueNode(elementOf(k, param), arg.Bytes)
	case arg.Object == nil:
		return scalarNode("null")
	}
	return pointerNode(s.object(param.Name, arg.Object, param.Type), arg.Offset)
}

func pointerNode(buffer string, offset int64) *yaml.Node {
	if offset == 0 {
		return scalarNode(buffer)
	}
	return flowNode(yaml.MappingNode, "buffer", buffer, "offset", fmt.Sprint(offset))
}

// valueNode writes a scalar or vector as numbers if they read back as the same bits.
func valueNode(e element, data []byte) *yaml.Node {
	exact := !e.untyped && e.members == nil && int64(len(data)) == e.size
	var texts []string
	for i := int64(0); exact && i < e.width(); i++ {
		value := typed{e.number, e.number.load(data[i*e.number.size:])}
		again, err := e.number.parse(value.String(), false)
		exact = err == nil && e.number.extend(again) == e.number.extend(value.bits)
		texts = append(texts, value.String())
	}
	switch {
	case !exact:
		return flowNode(yaml.MappingNode, "bytes", hex.EncodeToString(data))
	case len(texts) == 1:
		return scalarNode(texts[0])
	}
	return flowNode(yaml.SequenceNode, texts...)
}

// object returns the name under which an object is saved. t is the type of its elements.
func (s *Snapshot) object(hint string, o *memory.Object, t *program.Type) string {
	if name, saved := s.names[o]; saved {
		return name
	}
	b := new(savedBuffer)
	size := o.Size()
	root, offset := o.Root()
	if root != o {
		b.PartOf = s.object(hint+"_whole", root, t)
		b.Offset = offset
	}
	name := s.newName(hint)
	s.names[o] = name
	s.buffers[name] = b
	s.order = append(s.order, name)
	if v := s.variables[o]; v != nil {
		b.Symbol = ir.Of(v).Name
		if !ir.Of(v).Constant {
			s.saveContents(name, o, size)
			s.pointers.add(o, v.Type)
		}
		return name
	}
	if o.Mode != memory.ReadWrite || root.Mode != memory.ReadWrite {
		b.Access = accessNames[o.Mode]
	}
	if image := o.Image; image != nil {
		b.Format = strings.ToLower(image.Order.String() + "/" + image.Type.String())
		b.RowPitch, b.SlicePitch = image.RowPitch, image.SlicePitch
		size = image.Size()
		for _, extent := range extentsOf(image) {
			b.Count = append(b.Count, *extent)
		}
	} else {
		b.Size = &size
	}
	if root == o {
		s.saveContents(name, o, size)
		s.pointers.add(o, t)
	}
	return name
}

// saveContents keeps size bytes of an object, and which of their bits are undefined.
func (s *Snapshot) saveContents(name string, o *memory.Object, size int64) {
	b := s.buffers[name]
	undefined := o.Undefined()
	b.Uninit = undefined != nil && bytes.Count(undefined, []byte{0xff}) == len(undefined)
	if b.Uninit {
		return
	}
	resized := func(data []byte) []byte { // an image's last row may lack its padding
		saved := make([]byte, size)
		copy(saved, data)
		return saved
	}
	b.File = name + ".bin"
	s.files[b.File] = resized(o.Bytes())
	if arena.FirstSet(undefined) < len(undefined) {
		b.Mask = name + ".mask"
		s.files[b.Mask] = resized(undefined)
	}
}

// newName returns a name that suits a buffer, and a file on a system that ignores letter case.
func (s *Snapshot) newName(hint string) string {
	hint = strings.ToLower(hint)
	if strings.Trim(hint, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" || !canNameBuffer(hint) {
		hint = "buffer"
	}
	name := hint
	for s.buffers[name] != nil {
		s.serials[hint] = max(s.serials[hint], 1) + 1
		name = fmt.Sprintf("%s%d", hint, s.serials[hint])
	}
	return name
}

// Write saves the snapshot in a folder, which it makes if needed, and returns the pipeline's path.
func (s *Snapshot) Write(folder string, sources []SourceFile, buildOptions string) (string, error) {
	pipeline := savedPipeline{Version: pipelineVersion, BuildOptions: buildOptions, Launches: []savedLaunch{s.launch}}
	save := func(name string, data []byte) error {
		path := filepath.Join(folder, name)
		if !filepath.IsLocal(name) {
			return fmt.Errorf("cannot save %s: it would lie outside %s", name, folder)
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return atomicfile.WriteBytes(path, data)
	}
	for _, source := range sources {
		if err := save(source.Name, source.Text); err != nil {
			return "", err
		}
		if !source.Header {
			pipeline.Program = append(pipeline.Program, filepath.ToSlash(source.Name))
		}
	}
	for name, data := range s.files {
		if err := save(name, data); err != nil {
			return "", err
		}
	}
	for _, name := range s.order {
		var node yaml.Node
		if err := node.Encode(s.buffers[name]); err != nil {
			return "", err
		}
		node.Style = yaml.FlowStyle
		section := &pipeline.Buffers
		if s.buffers[name].Symbol != "" {
			section = &pipeline.Variables
		}
		section.Kind = yaml.MappingNode
		section.Content = append(section.Content, scalarNode(name), &node)
	}
	path := filepath.Join(folder, "launch.yaml")
	return path, atomicfile.Write(path, func(w io.Writer) error {
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		return cmp.Or(encoder.Encode(pipeline), encoder.Close())
	})
}
