/** Holds the manual to what the program does: it plays the pages' commands, and checks their examples and links. */
package dev.landed.manual;
