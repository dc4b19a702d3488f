// Package relay is what passes between `oclsim exec` and the driver inside the programs that it
// runs: settings one way, through the environment, and reports the other, through files in a folder.
package relay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/report/profiling"
)

// settingsVariable holds the Settings, as JSON.
const settingsVariable = "OCLSIM_DRIVER_SETTINGS"

// StopGrace is how long a process may take, after a signal, to stop its launches and record them.
const StopGrace = 3 * time.Second

// Settings say what device the driver shows, and what it checks.
type Settings struct {
	device.Options
	// Folder takes each process's report. Without one, findings go to standard error.
	Folder       string
	Version      string   // of oclsim
	Suppressions []string // files that list the findings not worth capturing or stopping for
	Capture      string   // the folder for launches that had a finding
	Sources      string   // the folder for the text of programs that have findings and no file
	DumpIR       string   // the folder for the IR of programs

	DeviceType string // "gpu", "cpu" or "accelerator"; "" is a GPU, and a CPU too once asked for one
	Limits     Limits
	GPU        GPUChoice

	BuildOptions string // added to those of every build
	CheckAPI     bool
	Leaks        bool // report what a CUDA or HIP program does not free
	Interactive  bool
	Measure      profiling.Wanted
}

// Limits are the sizes that the device reports and enforces.
type Limits struct {
	GlobalMemory, ConstantMemory, LocalMemory uint64 // in bytes
	GroupSize, ComputeUnits                   uint64
}

// GPUChoice is the device that CUDA, HIP and Triton programs see. What is zero is left to the model.
type GPUChoice struct {
	Name        string // for device.FindGPU
	Memory, SMs uint64
}

// NVIDIA returns the chosen GPU if it is NVIDIA's, and otherwise the default one.
func (c GPUChoice) NVIDIA() device.GPU {
	gpu, err := device.FindGPU(c.Name)
	if err != nil || gpu.IsAMD() {
		gpu, _ = device.FindGPU(device.DefaultArch)
	}
	return c.Resize(gpu)
}

// Resize gives a GPU the chosen memory and multiprocessors.
func (c GPUChoice) Resize(gpu device.GPU) device.GPU {
	gpu.Memory = cmp.Or(c.Memory, gpu.Memory)
	gpu.SMs = cmp.Or(int(c.SMs), gpu.SMs)
	return gpu
}

// DefaultLimits returns those of a modest GPU.
func DefaultLimits() Limits {
	return Limits{GlobalMemory: 2 << 30, ConstantMemory: 64 << 10, LocalMemory: 32 << 10, GroupSize: 1024, ComputeUnits: 1}
}

// Variable returns the "NAME=value" that hands the settings to a process.
func (s Settings) Variable() (string, error) {
	text, err := json.Marshal(s)
	return settingsVariable + "=" + string(text), err
}

// Inherited returns the settings that this process was handed, or else the defaults.
func Inherited() (Settings, error) {
	s := Settings{Limits: DefaultLimits(), Sources: CachedSources()}
	if text := os.Getenv(settingsVariable); text != "" {
		if err := json.Unmarshal([]byte(text), &s); err != nil {
			return s, fmt.Errorf("%s: %w", settingsVariable, err)
		}
	}
	return s, nil
}

// Silenced returns the entries of the files in Suppressions. `oclsim exec` has checked them, so one
// that can no longer be read merely silences nothing.
func (s Settings) Silenced() []report.Suppression {
	var all []report.Suppression
	for _, path := range s.Suppressions {
		entries, _ := report.ReadSuppressions(path)
		all = append(all, entries...)
	}
	return all
}
