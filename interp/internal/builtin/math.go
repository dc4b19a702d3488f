package builtin

func mathFunction(string) Entry { return nil }

func llvmMath(string) Entry { return nil }
