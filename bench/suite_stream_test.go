package main

func init() { shortStream, longStream, csvStreamSize = 1, 1, 1 }
