lazaret_program(own_job own_job.cc lazaret_engine)
