package builtin

func imageFunction(string) Entry { return nil }
