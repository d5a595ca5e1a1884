"""What every part of the application needs: the home folder, files and the error for users."""
