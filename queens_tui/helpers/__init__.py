"""What any program needs: text, files, processes and errors."""
