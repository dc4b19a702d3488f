package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// mirroredFlags are the flags that Oclgrind also reads from OCLGRIND_FLAG_NAME.
const mirroredFlags = `build-options check-api compute-units constant-mem-size data-races disable-pch dump-spir
global-mem-size inst-counts interactive local-mem-size log max-errors max-wgsize num-threads pch-dir plugins quick
uniform-writes uninitialized`

// readOclgrindVariables sets the flags that the command has, and that were not given, from the environment.
func readOclgrindVariables(cmd *cobra.Command) error {
	for name := range strings.FieldsSeq(mirroredFlags) {
		variable := "OCLGRIND_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		flag := cmd.Flags().Lookup(name)
		value := os.Getenv(variable)
		if flag == nil || flag.Changed || value == "" {
			continue
		}
		if err := flag.Value.Set(value); err != nil {
			return fmt.Errorf("%s=%s is not a value for --%s", variable, value, name)
		}
	}
	return nil
}

// deviceFlags are Oclgrind's settings of the simulated device. A limit of 0 is no limit.
type deviceFlags struct {
	globalMem, constantMem, localMem, maxGroupSize, computeUnits uint64
	dumpSPIR                                                     bool
	plugins                                                      string
}

func (f *deviceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Uint64Var(&f.globalMem, "global-mem-size", 0, "limit global memory to `BYTES`")
	flags.Uint64Var(&f.constantMem, "constant-mem-size", 0, "limit a constant buffer to `BYTES`")
	flags.Uint64Var(&f.localMem, "local-mem-size", 0, "limit a work-group's local memory to `BYTES`")
	flags.Uint64Var(&f.maxGroupSize, "max-wgsize", 0, "limit a work-group to `N` work-items")
	flags.BoolVar(&f.dumpSPIR, "dump-spir", false, "save the program's LLVM IR in the temporary folder")
	flags.Uint64Var(&f.computeUnits, "compute-units", 0, "report `N` compute units to a host program")
	flags.StringVar(&f.plugins, "plugins", "", "refused: Oclgrind's plugins are C++ libraries")
	flags.Bool("disable-pch", false, "no effect")
	flags.String("pch-dir", "", "no effect")
	hide(cmd, "compute-units", "plugins", "disable-pch", "pch-dir")
}

func (f *deviceFlags) check() error {
	if f.plugins != "" {
		return errors.New("--plugins: Oclgrind's plugins are C++ libraries, which oclsim cannot load; " +
			"write the plugin in Go and pass it to cli.Main")
	}
	return nil
}

// enforce refuses a job that a device with the given limits could not run.
func (f *deviceFlags) enforce(job *launch.Job) error {
	var global int64
	for _, object := range job.Objects() {
		global += object.Size()
	}
	failures := []error{checkLimit(global, "bytes of buffers", f.globalMem, "global-mem-size")}
	for _, l := range job.DistinctLaunches() {
		of := " in kernel " + l.Kernel.Name
		dialect := l.Program.Target.Dialect
		items := dialect.Words("work-items in a group")
		failures = append(failures, checkLimit(int64(l.Range.Local.Volume()), items+of, f.maxGroupSize, "max-wgsize"))
		local := l.SharedMem
		for i, arg := range l.Args {
			local += arg.LocalSize
			if param := l.Kernel.Params[i]; param.Space == memory.Constant && arg.Object != nil {
				failures = append(failures, checkLimit(arg.Object.Size(), "bytes of "+param.Name+of, f.constantMem, "constant-mem-size"))
			}
		}
		if f.localMem != 0 {
			declared, err := l.Program.LocalMemory(l.Kernel)
			bytes := fmt.Sprintf("bytes of %s memory", dialect.SpaceName(memory.Local))
			failures = append(failures, err, checkLimit(local+declared, bytes+of, f.localMem, "local-mem-size"))
		}
	}
	return errors.Join(failures...)
}

func checkLimit(amount int64, what string, limit uint64, flag string) error {
	if limit != 0 && uint64(amount) > limit {
		return fmt.Errorf("%d %s are past --%s %d", amount, what, flag, limit)
	}
	return nil
}

// dumpIR saves each of a program's modules as text, and says where.
func (a *app) dumpIR(p *program.Program) error {
	folder, err := os.MkdirTemp("", "oclsim_")
	if err != nil {
		return err
	}
	for i, text := range ir.Of(p).Texts {
		path := filepath.Join(folder, strconv.Itoa(i)+".ll")
		if err := atomicfile.WriteBytes(path, []byte(text.Content)); err != nil {
			return err
		}
		a.say("oclsim: the IR of %s is in %s", text.Name, path)
	}
	return nil
}
