V: .inf
