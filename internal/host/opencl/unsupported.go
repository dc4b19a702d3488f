package opencl

import "github.com/oclsim/oclsim/internal/host/opencl/cl"

// These are the optional parts of OpenCL 3.0 that the device lacks. Each fails as the
// specification says that it does on such a device.

// CreateSubDevices is clCreateSubDevices.
func (a *API) CreateSubDevices(device Handle, _ Properties, _ Listing[Handle]) {
	lookup[*rootDevice](a, device)
	refuse(cl.INVALID_VALUE, "the device cannot be partitioned")
}

// SetDefaultDeviceCommandQueue is clSetDefaultDeviceCommandQueue.
func (a *API) SetDefaultDeviceCommandQueue(context, device, _ Handle) {
	a.useContext(context)
	lookup[*rootDevice](a, device)
	refuse(cl.INVALID_OPERATION, "the device has no queues of its own")
}

// CreatePipe is clCreatePipe.
func (a *API) CreatePipe(context Handle, _ uint64, _, _ uint32, _ Properties) Handle {
	a.useContext(context)
	refuse(cl.INVALID_OPERATION, "the device has no pipes")
	return 0
}

// GetPipeInfo is clGetPipeInfo.
func (a *API) GetPipeInfo(pipe Handle, _ Query) {
	refuse(cl.INVALID_MEM_OBJECT, "%v is not a pipe", lookup[*memObject](a, pipe))
}

// EnqueueNativeKernel is clEnqueueNativeKernel.
func (a *API) EnqueueNativeKernel(h Handle, _, _ Address, _ uint64, _ List[Handle], _ Address, _ Events) {
	lookup[*commandQueue](a, h)
	refuse(cl.INVALID_OPERATION, "the device cannot run native kernels")
}

// CreateProgramWithBuiltInKernels is clCreateProgramWithBuiltInKernels.
func (a *API) CreateProgramWithBuiltInKernels(context Handle, devices List[Handle], _ Address) Handle {
	a.useContext(context)
	a.checkDevices(devices.nonEmpty("devices"))
	refuse(cl.INVALID_VALUE, "the device has no built-in kernels")
	return 0
}

// SetProgramReleaseCallback is clSetProgramReleaseCallback.
func (a *API) SetProgramReleaseCallback(h Handle, _ Callback) {
	lookup[*programObject](a, h)
	refuse(cl.INVALID_OPERATION, "the device runs no destructors of program-scope variables")
}

// CreateFromGLBuffer is clCreateFromGLBuffer.
func (a *API) CreateFromGLBuffer(context Handle, _ uint64, _ uint32) Handle {
	refuse(cl.INVALID_CONTEXT, "%v was not made from an OpenGL context", a.useContext(context))
	return 0
}

// CreateFromGLRenderbuffer is clCreateFromGLRenderbuffer.
func (a *API) CreateFromGLRenderbuffer(context Handle, flags uint64, name uint32) Handle {
	return a.CreateFromGLBuffer(context, flags, name)
}

// CreateFromGLTexture is clCreateFromGLTexture.
func (a *API) CreateFromGLTexture(context Handle, flags uint64, _ uint32, _ int32, name uint32) Handle {
	return a.CreateFromGLBuffer(context, flags, name)
}

// CreateEventFromGLsyncKHR is clCreateEventFromGLsyncKHR.
func (a *API) CreateEventFromGLsyncKHR(context Handle, _ Address) Handle {
	return a.CreateFromGLBuffer(context, 0, 0)
}

// CreateFromEGLImageKHR is clCreateFromEGLImageKHR.
func (a *API) CreateFromEGLImageKHR(context Handle, _, _ Address, flags uint64, _ Properties) Handle {
	return a.CreateFromGLBuffer(context, flags, 0)
}

// CreateEventFromEGLSyncKHR is clCreateEventFromEGLSyncKHR.
func (a *API) CreateEventFromEGLSyncKHR(context Handle, _, _ Address) Handle {
	return a.CreateFromGLBuffer(context, 0, 0)
}
