"""What any table game needs: the one writer, its log, people, the kit and tables. No game."""
