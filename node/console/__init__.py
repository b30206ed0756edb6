"""What a person sees and types: full screen, plain lines, or JSON."""
