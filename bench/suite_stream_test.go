package main

func init() { shortStream, longStream = 1, 1 }
